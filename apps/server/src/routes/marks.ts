import { createRoute } from "@hono/zod-openapi";
import { bodyLimit } from "hono/body-limit";
import { labelledRuns, labels } from "../export-labels";
import { HttpError } from "../http/http-error";
import type { App, Services } from "../services";
import { toMark } from "../to-mark";
import { findRun } from "./runs";
import { bytes, json, judgement, keyParameter, mark, refusals } from "./schemas";

const JSON_LINES = "application/jsonl";

const smallBody = bodyLimit({
  maxSize: 64 * 1024,
  onError() {
    throw new HttpError(413, "FAULTPATH_TOO_LARGE", "A mark may not be larger than 64 KB. Shorten its reason.");
  },
});

const put = createRoute({
  method: "put",
  path: "/api/runs/{key}/mark",
  operationId: "markRun",
  summary: "Mark a diagnosis right or wrong",
  middleware: smallBody,
  request: { params: keyParameter, body: { required: true, ...json("The verdict, and what is true.", judgement) } },
  responses: { 200: json("The mark, as it is stored.", mark), ...refusals },
});

const remove = createRoute({
  method: "delete",
  path: "/api/runs/{key}/mark",
  operationId: "unmarkRun",
  summary: "Remove a mark",
  request: { params: keyParameter },
  responses: { 204: { description: "The run has no mark." }, ...refusals },
});

const EXPORTS = [
  {
    route: {
      path: "/api/labels",
      operationId: "exportLabels",
      summary: "Export the marks as labels for `faultpath eval`",
    },
    file: "marked.labels.jsonl",
    records: labels,
  },
  {
    route: { path: "/api/labels/runs", operationId: "exportLabelledRuns", summary: "Export the marked runs" },
    file: "marked.jsonl",
    records: labelledRuns,
  },
];

export function addMarkRoutes(app: App, { store }: Services): void {
  app.openapi(put, async (c) => {
    const run = await findRun(store, c.req.valid("param").key);
    const made = toMark(c.req.valid("json"), run, Date.now());
    await store.setMark(run.key, made);
    return c.json(made, 200);
  });

  app.openapi(remove, async (c) => {
    await store.setMark((await findRun(store, c.req.valid("param").key)).key, null);
    return c.body(null, 204);
  });

  for (const { route, file, records } of EXPORTS) {
    const responses = { 200: { description: `The file ${file}.`, content: bytes(JSON_LINES) }, ...refusals };
    app.openAPIRegistry.registerPath({ method: "get", ...route, responses });
    app.get(route.path, async (c) =>
      c.body(await toJsonLines(records(store)), 200, {
        "content-type": JSON_LINES,
        "content-disposition": `attachment; filename="${file}"`,
      }),
    );
  }
}

/** Reads the first record at once, so that an outage is a 503 and not an empty file. */
async function toJsonLines(records: AsyncGenerator<object>): Promise<ReadableStream> {
  let next = await records.next();
  return new ReadableStream({
    async pull(controller) {
      if (next.done) return controller.close();
      controller.enqueue(Buffer.from(`${JSON.stringify(next.value)}\n`));
      next = await records.next();
    },
  });
}
