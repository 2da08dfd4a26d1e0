// What a guarded call costs beside cockatiel, and whether a guard's memory stays flat.
// Run `npm run build` first.
// Usage: node --expose-gc bench/guardrails.mjs [CALLS]    (the memory figure makes twenty times as many)
import {
  ConsecutiveBreaker,
  circuitBreaker,
  ExponentialBackoff,
  handleAll,
  retry,
  TimeoutStrategy,
  timeout,
  wrap,
} from "cockatiel";
import { createGuard } from "../packages/guardrails/dist/index.js";

if (!globalThis.gc) throw new Error("Run with node --expose-gc.");
const calls = Number(process.argv[2] ?? 50_000);

const policy = { retries: { max_retries: 2 }, approvals: { dangerous_tools: ["delete_*"] } };
const cockatiel = wrap(
  retry(handleAll, { maxAttempts: 2, backoff: new ExponentialBackoff() }),
  circuitBreaker(handleAll, { halfOpenAfter: 10_000, breaker: new ConsecutiveBreaker(3) }),
  timeout(30_000, TimeoutStrategy.Aggressive),
);

async function microseconds(call) {
  const before = process.cpuUsage();
  for (let index = 0; index < calls; index++) await call(index);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / calls;
}

const rows = Array.from({ length: 25 }, (_, id) => ({
  id,
  status: "shipped",
  note: "Left with a neighbour at the corner shop",
}));
const results = { "a small result": (id) => ({ id, status: "shipped" }), "a 2 KB result": (id) => ({ id, rows }) };

for (const [name, result] of Object.entries(results)) {
  const run = createGuard(policy).startRun();
  const best = { ours: Infinity, theirs: Infinity };
  for (let round = 0; round < 5; round++) {
    best.theirs = Math.min(best.theirs, await microseconds((id) => cockatiel.execute(async () => result(id))));
    best.ours = Math.min(
      best.ours,
      await microseconds((id) => run.safeTool("get_order", { id, full: true }, async () => result(id))),
    );
  }
  const ratio = (best.ours / best.theirs).toFixed(2);
  console.log(`safeTool, ${name}: ${best.ours.toFixed(1)} µs, cockatiel ${best.theirs.toFixed(1)} µs, ratio ${ratio}`);
}

async function heapMb(count, call) {
  for (let index = 0; index < count; index++) await call();
  gc();
  return process.memoryUsage().heapUsed / 2 ** 20;
}

const guard = createGuard({ ...policy, guards: { duplicate_writes: "enforced", answer_check: "enforced" } });
const run = guard.startRun();
let id = 0;
const loads = {
  "one run": () => run.safeTool(["get_order", "send_note", "delete_order"][++id % 3], { id }, async () => ({ id })),
  "a run for each call": () => guard.startRun().safeTool("get_order", { id: ++id }, async () => ({ id })),
};
for (const [name, call] of Object.entries(loads)) {
  const early = await heapMb(2 * calls, call);
  const late = await heapMb(18 * calls, call);
  console.log(
    `heap, ${name}: ${early.toFixed(1)} MB after ${2 * calls} calls, ${late.toFixed(1)} MB after ${20 * calls}`,
  );
}
