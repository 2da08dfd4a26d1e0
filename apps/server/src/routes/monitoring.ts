import { createRoute, z } from "@hono/zod-openapi";
import type { App, Services } from "../services";
import { json, refusals } from "./schemas";

const health = createRoute({
  method: "get",
  path: "/healthz",
  operationId: "getHealth",
  summary: "Tell whether the server can reach its database",
  security: [],
  responses: { 200: json("It can.", z.object({ status: z.literal("ok") })), ...refusals },
});

const scrape = createRoute({
  method: "get",
  path: "/metrics",
  operationId: "getMetrics",
  summary: "Get this process's metrics",
  responses: { 200: { description: "Prometheus's text format.", content: { "text/plain": { schema: z.string() } } } },
});

export function addHealthRoute(app: App, { store }: Services): void {
  app.openapi(health, async (c) => {
    await store.backlog();
    return c.json({ status: "ok" as const }, 200);
  });
}

export function addMetricsRoute(app: App, { metrics: { registry } }: Services): void {
  app.openapi(scrape, async (c) => c.text(await registry.metrics(), 200, { "Content-Type": registry.contentType }));
}
