import { createRoute, z } from "@hono/zod-openapi";
import type { App, Services } from "../services";
import { group, json, page, period, perStatus, refusals } from "./schemas";

const buckets = z
  .object({ start: z.int(), width_ms: z.int(), count: z.int() })
  .openapi("Buckets", { description: "Up to 32 equal spans of time. A trend has one count for each." });

const groupOfRuns = z
  .object({
    root_cause: z.string(),
    signature: z.string(),
    basis: z.enum(["evidence", "guess"]).describe("Guesses are grouped apart, and come last."),
    title: z.string(),
    owner: z.string().nullable().describe("Null if the failure has left the atlas."),
    runs: z.int(),
    failed: z.int(),
    degraded: z.int(),
    waste: z.object({ steps: z.int(), tokens: z.int() }),
    first_seen: z.int(),
    last_seen: z.int(),
    trend: z.array(z.int()),
    example: z.string().describe("The key of the latest run."),
  })
  .openapi("Group");

const listGroups = createRoute({
  method: "get",
  path: "/api/groups",
  operationId: "listGroups",
  summary: "Group runs by root cause and signature",
  request: { query: z.strictObject({ ...page(200), ...period }) },
  responses: {
    200: json(
      "A page of groups, worst first. `total` counts the groups of the period, and `runs` and `statuses` all its runs.",
      z.object({ total: z.int(), runs: z.int(), statuses: perStatus(z.int()), buckets, groups: z.array(groupOfRuns) }),
    ),
    ...refusals,
  },
});

const getTrends = createRoute({
  method: "get",
  path: "/api/trends",
  operationId: "getTrends",
  summary: "Count runs over time, by status",
  request: { query: z.strictObject({ ...period, ...group }) },
  responses: { 200: json("The counts.", z.object({ buckets, series: perStatus(z.array(z.int())) })), ...refusals },
});

export function addGroupRoutes(app: App, { store, atlas }: Services): void {
  const failures = new Map(atlas.failures.map((failure) => [failure.id, failure]));

  app.openapi(listGroups, async (c) => {
    const result = await store.groupRuns(c.req.valid("query"));
    const groups = result.groups.map((found) => {
      const failure = failures.get(found.root_cause);
      return { ...found, title: failure?.title ?? found.root_cause, owner: failure?.owner ?? null };
    });
    return c.json({ ...result, groups }, 200);
  });

  app.openapi(getTrends, async (c) => {
    const { root_cause, ...query } = c.req.valid("query");
    return c.json(await store.trends({ ...query, rootCause: root_cause }), 200);
  });
}
