import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { tempFolder } from "#testing/cli";
import { clientOf } from "#testing/server";
import { startServer } from "../src";

/** A server of the test's own, on a free port, with a client for it. */
export async function serve(options = {}) {
  const db = options.db ?? join(tempFolder(), "runs.db");
  const errors = [];
  const server = await startServer({ port: 0, onError: (error) => errors.push(error), ...options, db });
  onTestFinished(async () => {
    await server.close();
    expect(errors).toEqual([]);
  });
  return { ...clientOf(server.url), db, errors, close: server.close };
}

export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 25 });
