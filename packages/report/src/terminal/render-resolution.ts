import type { Resolution } from "@faultpath/resolver";
import { count } from "../wording/phrases";
import { plain } from "../wording/plain";
import { paragraphs, table, wrapLines } from "./layout";
import { type DiagnosisViewOptions, listPaths } from "./render-diagnosis";
import { createStyle } from "./style";

export function renderResolution(
  { root_ranking, failures, causal_paths, paths_capped }: Resolution,
  explanation: string,
  options: Pick<DiagnosisViewOptions, "color" | "width" | "detail"> = {},
): string {
  const style = createStyle(options);
  const text = wrapLines(explanation, options.width);
  // The verbose explanation lists the roots and paths itself.
  if (failures.length === 0 || (options.detail ?? "standard") !== "standard") return paragraphs([text]);
  return paragraphs([
    [
      style.bold(`Roots of ${count(failures.length, "failure")}`),
      ...table(
        root_ranking.map(({ id, score }) => [plain(id), style.dim(`score ${score}`)]),
        "  ",
      ),
    ],
    listPaths({ causal_paths, paths_capped }, { style }),
    text,
  ]);
}
