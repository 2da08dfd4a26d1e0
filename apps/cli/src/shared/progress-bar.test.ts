import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { ProgressBar } from "./progress-bar";

beforeEach(() => vi.useFakeTimers().stubEnv("TERM", "xterm"));
afterEach(() => vi.useRealTimers().unstubAllEnvs());

function draw(isTTY, elapsedMs, totalBytes) {
  const writes = [];
  const bar = new ProgressBar({ isTTY, write: (text) => writes.push(text) });
  bar.update({ bytes: 0, totalBytes });
  vi.advanceTimersByTime(elapsedMs);
  bar.update({ bytes: 2 ** 28, totalBytes });
  bar.update({ bytes: 2 ** 29, totalBytes });
  bar.clear();
  return writes;
}

it("draws a frame now and then on a terminal, and wipes it at the end", () => {
  expect(draw(true, 500, 2 ** 30)).toEqual(["\r[######------------------] 25%  256 of 1024 MB\x1b[K", "\r\x1b[K"]);
  expect(draw(true, 500, undefined)[0]).toBe("\r256 MB read\x1b[K");
});

it("draws nothing in a pipe or for a short job", () => {
  expect([draw(false, 500, 2 ** 30), draw(true, 100, 2 ** 30)]).toEqual([[], []]);
});
