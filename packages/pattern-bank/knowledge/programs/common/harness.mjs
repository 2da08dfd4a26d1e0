// Runs each service as a process of its own, talking JSON over HTTP on this machine. The bug is not in this file.
import { fork } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { basename } from "node:path";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const children = [];

export const log = (message) => console.log(`  [${basename(process.argv[1], ".mjs")}] ${message}`);

/** Calls a route of a service that was started earlier. Throws unless the status is 200. */
export async function call(service, route, input = {}) {
  const port = process.env[`SCENARIO_PORT_${service.toUpperCase()}`];
  const [response] = await once(
    request(`http://127.0.0.1:${port}/${route}`, { method: "POST" }).end(JSON.stringify(input)),
    "response",
  );
  const output = await json(response);
  if (response.statusCode !== 200) throw new Error(output);
  return output;
}

/** Serves each function under its name. One that throws answers with status 500. */
export function serve(routes) {
  const server = createServer(async (incoming, response) => {
    try {
      const output = await routes[incoming.url.slice(1)](await json(incoming));
      response.end(JSON.stringify(output ?? null));
    } catch (error) {
      response.writeHead(500).end(JSON.stringify(error.message));
    }
  });
  server.listen(0, "127.0.0.1", () => process.send(server.address().port));
  process.on("disconnect", () => process.exit());
}

/** Starts the services in order. Each can call those before it. */
export async function start(...services) {
  for (const service of services) {
    const child = fork(fileURLToPath(new URL(`${service}.mjs`, import.meta.url)));
    children.push(child);
    child.on("exit", (code) => code && process.exit(code));
    const [port] = await once(child, "message");
    process.env[`SCENARIO_PORT_${service.toUpperCase()}`] = port;
  }
}

export function expect(what, actual, expected) {
  const passed = actual === expected;
  console.log(passed ? `ok    ${what}` : `FAIL  ${what}: expected ${expected}, got ${actual}`);
  if (!passed) process.exitCode = 1;
}

export function stop() {
  for (const child of children) child.disconnect();
}
