import type { Atlas } from "@faultpath/atlas";
import type { Store } from "@faultpath/store";
import type { HttpBindings } from "@hono/node-server";
import type { OpenAPIHono } from "@hono/zod-openapi";
import type { Intake } from "./http/intake";
import type { Metrics } from "./metrics";
import type { Processor } from "./processing/processor";

export type App = OpenAPIHono<{ Bindings: HttpBindings }>;

/** What the routes call. */
export interface Services {
  store: Store;
  atlas: Atlas;
  processor: Processor;
  intake: Intake;
  metrics: Metrics;
  onError(error: Error): void;
  maxBacklog: number;
  quietMs: number;
}
