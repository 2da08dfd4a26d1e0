import { once } from "node:events";
import { delimiter } from "node:path";
import { createInterface } from "node:readline";
import spawn from "cross-spawn";

/** A user's environment: without the programs and settings that `npm run` adds for this checkout. */
const env = Object.fromEntries(
  Object.entries(process.env)
    .filter(
      ([name]) => !/^(npm_(?!config_)|npm_config_(local_prefix|user_agent)|INIT_CWD|NODE_PATH|NODE_ENV)/.test(name),
    )
    .map(([name, value]) =>
      name.toUpperCase() === "PATH"
        ? [
            name,
            value
              .split(delimiter)
              .filter((folder) => !folder.includes("node_modules"))
              .join(delimiter),
          ]
        : [name, value],
    ),
);

/** Runs a program that must succeed, and returns its stdout. */
export function run(program, args, cwd, input = "") {
  const { status, stdout, stderr, error } = spawn.sync(program, args, {
    cwd,
    env,
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (status !== 0) throw new Error(`${program} ${args.join(" ")}: ${error ?? `exit ${status}`}\n${stdout}\n${stderr}`);
  return stdout;
}

/** Starts a server on a free port, and ends it after `use` has had its URL. */
export async function withServer(program, args, cwd, use) {
  const child = spawn(program, [...args, "--port", "0", "--json"], { cwd, env, stdio: ["ignore", "pipe", "inherit"] });
  const closed = once(child, "close");
  try {
    for await (const line of createInterface(child.stdout)) return await use(JSON.parse(line).url);
    throw new Error(`${program} ended before it listened`);
  } finally {
    child.kill();
    await closed;
  }
}
