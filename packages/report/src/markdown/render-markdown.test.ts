import { compareRuns, createGrouper } from "@faultpath/pipeline";
import { marked } from "marked";
import { expect, it } from "vitest";
import { buildDiagnosis, CHECKOUT, hostile } from "#testing/build-diagnosis";
import { renderComparisonMarkdown, renderDiagnosisMarkdown, renderGroupsMarkdown } from "./render-markdown";

async function everyKind(diagnosis) {
  const grouper = createGrouper();
  for (const each of [diagnosis, diagnosis, buildDiagnosis()]) grouper.add(each);
  return [
    renderDiagnosisMarkdown(diagnosis, { explain: true }),
    renderGroupsMarkdown(grouper.result()),
    renderComparisonMarkdown(await compareRuns([buildDiagnosis()], [diagnosis])),
  ].join("\n");
}

it("renders a diagnosis, groups and a comparison", async () => {
  expect(await everyKind(CHECKOUT)).toMatchSnapshot();
});

it.each([
  "<img src=x> <script>1</script> </details>",
  " ![a](b.png) [a](b) https://example.com www.example.com",
  "` <b>x</b> `` ``` *a* _b_ ~~c~~",
  "\n\n# heading\n```\n- item\n",
  " a | b \\| c \\\\| <i>d</i>",
  " @someone #12",
])("keeps %j as text", async (text) => {
  const structure = (markdown) =>
    marked
      .parse(markdown)
      .replace(/<\/?code>/g, "")
      .match(/<[^>]*>/g);
  const markdown = await everyKind(hostile(CHECKOUT, text));
  expect(structure(markdown)).toEqual(structure(await everyKind(CHECKOUT)));
  expect(marked.parse(markdown).replace(/<code[^>]*>.*?<\/code>/gs, "")).not.toMatch(/@someone|#12/);
});
