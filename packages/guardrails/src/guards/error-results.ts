import { type Json, judgeResult } from "@faultpath/trace";
import type { GuardSteps } from "./guard";

export const errorResults: GuardSteps = {
  returned(_, { call: { name: tool, args }, text }) {
    const { error } = judgeResult({ name: tool, args: args as Json, text });
    return (
      error && { verdict: { action: "fail", errorType: error.type, tool, reason: `${tool} failed: ${error.message}` } }
    );
  },
};
