import type { Snapshot } from "../session/snapshot";
import { callsOf } from "../source/calls";
import { SourceFile } from "../source/source-file";

const CHANGES = ["AssignmentExpression", "PostfixExpression", "NewExpression", "TaggedTemplateExpression", "delete"];
const COPIES = /^(JSON\.(stringify|parse)|structuredClone|Object\.(keys|values|entries|fromEntries)|String)$/;

/**
 * Evaluates an expression only if that changes nothing. V8 decides, but it also refuses harmless copying, such as
 * `{ ...settings }`. Such an expression is run after all if V8 allows each call in it.
 */
export async function evaluateReadOnly(
  expression: string,
  evaluate: (expression: string, throwOnSideEffect: boolean) => Promise<Snapshot>,
): Promise<Snapshot> {
  const result = await evaluate(expression, true);
  if (result.type !== "EvalError" || !result.thrown) return result;
  const source = new SourceFile("expression.js", `(${expression})`);
  const counts = source.all("ArithOp").some((operator) => /^(\+\+|--)$/.test(source.text(operator)));
  if (counts || source.all(...CHANGES).length > 0) return result;
  const calls = callsOf(source).filter(({ name }) => !COPIES.test(name));
  const spreads = source.all("Spread").filter(({ parent }) => parent?.name !== "Property");
  const risky = [
    ...calls.map(({ node }) => source.text(node)),
    ...spreads.flatMap(({ nextSibling }) =>
      nextSibling ? `${source.text(nextSibling)}.next === undefined || null.x` : [],
    ),
  ];
  const answers = await Promise.all(risky.map((part) => evaluate(part, true)));
  return answers.some(({ thrown }) => thrown) ? result : evaluate(expression, false);
}
