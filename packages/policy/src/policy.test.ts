import { expect, it } from "vitest";
import * as z from "zod/mini";
import { policySchema } from "./policy";

// After a change to the schema, run this file with `vitest run -u`.
it("matches the JSON Schema that is published for editors", async () => {
  const published = { title: "faultpath.policy.yaml", ...z.toJSONSchema(policySchema, { target: "draft-7" }) };
  await expect(`${JSON.stringify(published, null, 2)}\n`).toMatchFileSnapshot("../policy.schema.json");
});
