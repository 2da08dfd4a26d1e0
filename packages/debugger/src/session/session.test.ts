import { spawn } from "node:child_process";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { transpileModule } from "typescript";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { tempFolder } from "#testing/cli";
import { repo } from "#testing/needs";
import { describeWithDebugpy } from "../../test/debuggers";
import { debugProgram, startSession } from "..";

async function start(files, options = {}) {
  const cwd = options.cwd ?? tempFolder(files);
  const session = await startSession({ command: [Object.keys(files)[0]], cwd, ...options });
  onTestFinished(() => session.close());
  return session;
}

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // A process that has ended stays listed until its parent collects it.
    return !(existsSync(`/proc/${pid}/stat`) && /\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8")));
  } catch {
    return false;
  }
}

const top = (stop) => `${stop.stack[0].function} ${stop.stack[0].file}:${stop.stack[0].line}`;

/** The same behaviour from each runtime. `cart` has `price` on lines 2-3, called from a loop on line 6. */
function behavesLikeADebugger({ file, cart, crash, hang, error }) {
  it("stops by condition and hit count, steps, and reads values", async () => {
    const session = await start({ [file]: cart });
    await session.setBreakpoint({ function: "price", condition: "n % 2 == 0", hitCount: 2 });
    const stop = await session.continue();
    expect(stop).toMatchObject({
      reason: "breakpoint",
      breakpoints: [1],
      stack: [{ function: "price", file, line: 2 }, { line: 6 }],
    });
    expect(await session.locals()).toMatchObject({ n: "2" });
    expect(top(await session.step())).toBe(`price ${file}:3`);
    expect(await session.watch(["cost + 1", "nope", "'é' + \"'\""])).toEqual({
      "cost + 1": "21",
      nope: expect.stringMatching(/^<(Reference|Name)Error/),
      "'é' + \"'\"": '"é\'"',
    });
    expect(await session.watch(["i"], 1)).toEqual({ i: "2" });
    await expect(session.locals(9)).rejects.toThrow("there is no frame 9");
    await session.removeBreakpoint(1);
    expect((await session.step("out")).stack).toHaveLength(1);
    await session.setBreakpoint({ file, line: 6, condition: "i == 4" });
    await session.continue();
    expect(top(await session.step("into"))).toBe(`price ${file}:2`);
    expect(await session.continue()).toEqual({ state: "exited", exit_code: 0 });
    expect(session.output).toBe("0\n10\n20\n30\n40\n");
    await expect(session.locals()).rejects.toThrow("the program has ended");
  });

  it("steps from the start", async () => {
    const session = await start({ [file]: cart });
    expect(await session.step()).toMatchObject({ reason: "step", stack: [{ line: 5 }] });
    expect(session.breakpoints).toEqual([]);
  });

  it("explores from the uncaught error", async () => {
    const evidence = await debugProgram({ command: [file], cwd: tempFolder({ [file]: crash }) });
    expect(evidence).toMatchObject({ mode: "explore", exit_code: 1, error: { message: expect.stringMatching(error) } });
    expect(evidence.error.stack[0]).toMatchObject({ function: "city", line: 2, locals: { user: '{name: "Ada"}' } });
  });

  it("ends the program and its children when the caller gives up", async () => {
    const giveUp = new AbortController();
    const session = await start({ [file]: hang }, { signal: giveUp.signal });
    const stop = session.continue();
    await vi.waitFor(() => expect(session.output).toMatch(/\d+ \d+\n/), 30_000);
    giveUp.abort();
    expect(await stop).toEqual({ state: "timed_out" });
    await vi.waitFor(() => expect(session.output.match(/\d+/g).map(Number).filter(isRunning)).toEqual([]), 10_000);
  });

  it("says so when the program does not compile", async () => {
    const evidence = await debugProgram({ command: [file], cwd: tempFolder({ [file]: "((( oops" }) }).catch((e) => e);
    expect(evidence.output ?? evidence.message).toContain("SyntaxError");
  });
}

const javascript = {
  cart: "function price(n) {\n  const cost = n * 10;\n  return cost;\n}\nfor (let i = 0; i < 5; i++) {\n  console.log(price(i));\n}\n",
  crash: 'function city(user) {\n  return user.address.city;\n}\ntry { city({}); } catch {}\ncity({ name: "Ada" });\n',
  hang: `import("node:child_process").then(({ spawn }) => {
    console.log(process.pid + " " + spawn(process.execPath, ["-e", "setInterval(() => {}, 1000)"]).pid);
  });`,
  error: /^TypeError: Cannot read properties of undefined/,
};

describe.for(["main.cjs", "main.mjs"])("a Node session of %s", (file) => behavesLikeADebugger({ file, ...javascript }));

describeWithDebugpy("a Python session", () => {
  behavesLikeADebugger({
    file: "main.py",
    cart: "def price(n):\n    cost = n * 10\n    return cost\n\nfor i in range(5):\n    print(price(i))\n",
    crash: 'def city(user):\n    return user["address"]\n\ncity({"name": "Ada"})\n',
    hang: 'import os, subprocess, sys\nchild = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])\nprint(os.getpid(), child.pid, flush=True)\nchild.wait()\n',
    error: /^KeyError: 'address'/,
  });

  it("runs a module, and breaks in what it imports", async () => {
    const files = {
      "shop/__main__.py": "from .tax import vat\nvat(5)\n",
      "shop/tax.py": "def vat(net):\n    return net\n",
    };
    const session = await start(files, { command: ["python", "-m", "shop"] });
    await session.setBreakpoint({ function: "vat" });
    expect(top(await session.continue())).toBe("vat shop/tax.py:2");
  });
});

describe("TypeScript", () => {
  const sources = {
    "main.ts": 'import { total } from "./cart.js";\n\nconsole.log(total([{ price: 3 }]));\n',
    "cart.ts":
      "interface Line {\n  price: number;\n}\n\nexport function total(lines: Line[]): number {\n  const sum = lines.length;\n  return sum;\n}\n",
  };

  async function expectSourcePositions(session) {
    await session.setBreakpoint({ function: "total" });
    expect((await session.continue()).stack).toMatchObject([
      { file: "cart.ts", line: 6 },
      { file: "main.ts", line: 3 },
    ]);
    expect(await session.locals()).toEqual(expect.objectContaining({ lines: "[{price: 3}]" }));
    expect(top(await session.step())).toBe("total cart.ts:7");
    expect(await session.continue()).toEqual({ state: "exited", exit_code: 0 });
  }

  it.for(["module", "commonjs"])("is debugged through its source maps when compiled to %s", async (type) => {
    const files = { ...sources, "package.json": JSON.stringify({ type }) };
    for (const [fileName, text] of Object.entries(sources)) {
      const compilerOptions = {
        module: type === "module" ? "esnext" : type,
        target: "es2022",
        sourceMap: true,
        sourceRoot: "..",
      };
      const { outputText, sourceMapText } = transpileModule(text, { fileName, compilerOptions });
      files[`dist/${fileName.replace(".ts", ".js")}`] = outputText;
      files[`dist/${fileName.replace(".ts", ".js.map")}`] = sourceMapText;
    }
    await expectSourcePositions(await start(files, { command: ["node", "dist/main.js"] }));
  });

  it.for(["module", "commonjs"])("runs through the project's tsx as %s", async (type) => {
    const cwd = tempFolder({ ...sources, "package.json": JSON.stringify({ type }) });
    symlinkSync(repo("node_modules"), join(cwd, "node_modules"), "junction");
    await expectSourcePositions(await start(sources, { cwd }));
  });
});

describe("a Node session", () => {
  it("stops at a breakpoint on the first statement", async () => {
    const session = await start({ "a.cjs": "console.log(1);\nconsole.log(2);\n" });
    await session.setBreakpoint({ file: "a.cjs", line: 1 });
    expect(await session.continue()).toMatchObject({ reason: "breakpoint", stack: [{ line: 1 }] });
    expect(await session.continue()).toMatchObject({ state: "exited" });
  });

  it("explores an error from Node's own code, after a top-level await", async () => {
    const code =
      'import fs from "node:fs";\nfunction load(name) {\n  return fs.readFileSync(name);\n}\nawait 1;\nload("gone");';
    const { error } = await debugProgram({ command: ["a.mjs"], cwd: tempFolder({ "a.mjs": code }) });
    expect(error).toMatchObject({
      message: expect.stringContaining("ENOENT"),
      stack: [{ locals: { name: '"gone"' } }, { line: 6 }],
    });
  });

  it("ends an endless program at the time limit", async () => {
    const evidence = await debugProgram({
      command: ["a.cjs"],
      cwd: tempFolder({ "a.cjs": "for (;;);" }),
      timeoutMs: 3000,
    }).catch((e) => e);
    expect(evidence.ending ?? evidence.message).toMatch(/timed_out|did not start in time/);
  });

  it("listens on loopback only, and lets a forked child run", async () => {
    const main = 'console.log(require("inspector").url());\nrequire("child_process").fork("child.cjs");';
    const session = await start({ "a.cjs": main, "child.cjs": 'console.log("child ran");' });
    await session.continue();
    expect(session.output).toMatch(/^ws:\/\/127\.0\.0\.1:.*\nchild ran\n$/);
  });

  it("leaves nothing running when its own process is killed outright", async () => {
    const cwd = tempFolder({
      "a.cjs": 'require("fs").writeFileSync("pid", String(process.pid));\nsetInterval(() => {}, 1000);',
      "host.mts": `import { startSession } from ${JSON.stringify(new URL("session.ts", import.meta.url).href)};
        await (await startSession({ command: ["a.cjs"], cwd: process.argv[2] })).continue();`,
    });
    const host = spawn(process.execPath, ["--import", "tsx", join(cwd, "host.mts"), cwd], { cwd: repo() });
    onTestFinished(() => host.kill());
    const pid = () => Number(readFileSync(join(cwd, "pid"), "utf8"));
    await vi.waitFor(() => expect(pid()).toBeGreaterThan(0), 40_000);
    host.kill("SIGKILL");
    await vi.waitFor(() => expect(isRunning(pid())).toBe(false), 10_000);
  });

  it.for([
    [{ file: "a.cjs", line: 99 }, "a.cjs has no line 99. Choose from 1 to 2."],
    [{ file: "b.cjs", line: 1 }, "b.cjs does not exist"],
    [{ function: "missing" }, "no function is named missing"],
    [{ function: "go" }, "Choose one: a.cjs:1 (A.go), a.cjs:2 (B.go)."],
  ])("refuses the breakpoint %j", async ([request, message]) => {
    const session = await start({ "a.cjs": "class A { go() { f(); } }\nclass B { go() { f(); } }\n" });
    await expect(session.setBreakpoint(request)).rejects.toThrow(message);
  });

  it("refuses a command that it cannot debug", async () => {
    await expect(startSession({ command: ["npm", "test"] })).rejects.toThrow("give the command that they run");
  });
});
