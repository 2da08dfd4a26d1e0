import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { sep } from "node:path";
import { Script } from "node:vm";

/**
 * Another input runs other functions, which the saved code lacks. Finding that out costs about as much as compiling
 * them, so only this share of starts looks.
 */
const SHARE_THAT_LOOKS = 1 / 8;
/** The same functions come to a slightly different size each time. */
const GROWTH_WORTH_SAVING = 1.02;
/**
 * V8 marks each function that it found hot, and a start that loads the marks compiles those functions to machine code
 * for nothing. So code is not saved after more work than this many times Node's own start.
 */
const HEAVY_WORK = 25;

interface Candidate {
  script: Script;
  savedBytes: number;
}

/**
 * A `require` for the bundle in `folder` that keeps V8's compiled code in `cache`. The code is saved as the process
 * ends, when it includes every function that ran. V8 rejects what another version or other flags made.
 */
export function createLoader(folder: string, cache: string): (id: string) => unknown {
  const candidates = new Map<string, Candidate>();
  const looks = Math.random() < SHARE_THAT_LOOKS;
  const nodeStart = cpuTime();

  function load(id: string): unknown {
    if (!id.startsWith("./")) return require(id);
    const name = id.slice(2);
    const filename = folder + sep + name;
    const loaded = require.cache[filename];
    if (loaded) return loaded.exports;

    const source = readFileSync(filename, "utf8");
    // V8 checks only the source's length, so the time tells of a file that was patched in place.
    const saved = `${name}.${Math.floor(statSync(filename).mtimeMs / 1000)}`;
    const cachedData = readIfSound(cache + sep + saved);
    // Only Node's own loader can give a script `import()`.
    if (!cachedData && source.includes("import(")) return require(filename);
    const wrapped = `(function (exports, require, module, __filename, __dirname) {${source}\n})`;
    const script = new Script(wrapped, { filename, cachedData });
    const savedBytes = cachedData && !script.cachedDataRejected ? cachedData.length : 0;
    if (savedBytes === 0 || looks) candidates.set(saved, { script, savedBytes });

    // Entered here so that Node's loader, when it has to be used, finds the same copy.
    const module = { id: filename, filename, exports: {}, loaded: true };
    require.cache[filename] = module as NodeJS.Module;
    script.runInThisContext()(module.exports, load, module, filename, folder);
    return module.exports;
  }

  process.on("exit", (code) => {
    // A mistyped command, or one that stopped at its input, has compiled nothing worth keeping.
    if (code <= 1 && cpuTime() <= nodeStart * HEAVY_WORK) save(candidates, cache);
  });
  return load;
}

function cpuTime(): number {
  const { user, system } = process.cpuUsage();
  return user + system;
}

/** V8 crashes on damaged code. So a file holds it twice, and comparing the halves is quicker than any checksum. */
function readIfSound(file: string): Buffer | undefined {
  try {
    const bytes = readFileSync(file);
    const code = bytes.subarray(0, bytes.length / 2);
    return code.equals(bytes.subarray(code.length)) ? code : undefined;
  } catch {
    return undefined;
  }
}

/** Where the installation is read-only or the disk is full, every start compiles afresh. */
function save(candidates: Map<string, Candidate>, cache: string): void {
  if (candidates.size === 0) return;
  const draft = `${cache}${sep}${process.pid}.tmp`;
  try {
    mkdirSync(cache, { recursive: true });
    try {
      for (const [name, { script, savedBytes }] of candidates) {
        const code = script.createCachedData();
        if (code.length <= savedBytes * GROWTH_WORTH_SAVING) continue;
        writeFileSync(draft, Buffer.concat([code, code]));
        renameSync(draft, cache + sep + name);
      }
    } finally {
      rmSync(draft, { force: true });
    }
  } catch {}
}
