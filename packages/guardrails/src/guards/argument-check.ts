import { checkSchema } from "@faultpath/trace";
import { asJson } from "../text-of";
import type { GuardSteps } from "./guard";

export const argumentCheck: GuardSteps = {
  call(_, { call: { name: tool, args, settings }, offered = [] }) {
    const definition = offered.find(({ name }) => name === tool);
    if (offered.length > 0 && !definition) {
      const reason = `There is no tool named ${tool}. The tools are: ${offered.map(({ name }) => name).join(", ")}.`;
      return { verdict: { action: "refuse", errorType: "unknown_tool", tool, reason } };
    }
    const schema = settings.arguments_schema ?? definition?.parameters;
    const problems = schema ? checkSchema(asJson(args), schema) : [];
    const unparsed = typeof args === "string" && (schema ? problems.length > 0 : args.trimStart().startsWith("{"));
    if (problems.length === 0 && !unparsed) return undefined;
    const fault = unparsed ? "its arguments are not valid JSON" : problems.join("; ");
    const reason = `${tool} was not run: ${fault}. Correct the arguments and call it again.`;
    return { verdict: { action: "refuse", errorType: "invalid_arguments", tool, reason } };
  },
};
