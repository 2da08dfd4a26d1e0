import { readFileSync } from "node:fs";
import { call } from "./harness.mjs";

const locked = JSON.parse(readFileSync(new URL("deps.lock.json", import.meta.url), "utf8"));
const { connect } = await import(`./vendor/tiny-rpc-${locked["tiny-rpc"]}.mjs`);

export function clientFor(service) {
  return connect((route, input) => call(service, route, input));
}
