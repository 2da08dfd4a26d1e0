import type { Atlas } from "@faultpath/atlas";
import type { Store } from "@faultpath/store";
import type { HttpBindings } from "@hono/node-server";
import type { OpenAPIHono } from "@hono/zod-openapi";
import type { Diagnoser } from "./diagnoser";
import type { Intake } from "./http/intake";
import type { Metrics } from "./metrics";

export type App = OpenAPIHono<{ Bindings: HttpBindings }>;

/** What the routes call. */
export interface Services {
  store: Store;
  atlas: Atlas;
  diagnoser: Diagnoser;
  intake: Intake;
  metrics: Metrics;
  onError(error: Error): void;
  maxBacklog: number;
  quietMs: number;
}
