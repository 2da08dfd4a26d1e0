import { Agent, type AgentOutputType, type ModelProvider, Runner } from "@openai/agents";
import { agentsModel } from "./adapters/agents-model";
import { agentsTool } from "./adapters/agents-tool";
import { type GuardedRun, sessionOf } from "./guarded-run";

/**
 * A copy of the agent with its model, its function and MCP tools, and every agent that it hands off to under guard.
 * `modelProvider` resolves models that are given by name, in place of the SDK's default provider.
 */
export function guardAgent<Context, Output extends AgentOutputType>(
  run: GuardedRun,
  agent: Agent<Context, Output>,
  { modelProvider }: { modelProvider?: ModelProvider } = {},
): Agent<Context, Output> {
  const session = sessionOf(run);
  const copies = new Map<Agent<Context, Output>, Agent<Context, Output>>();

  function guard(original: Agent<Context, Output>): Agent<Context, Output> {
    const known = copies.get(original);
    if (known) return known;
    const { model } = original;
    const resolve = () =>
      typeof model === "string"
        ? (modelProvider ?? new Runner().config.modelProvider).getModel(model || undefined)
        : model;
    const copy = original.clone({
      model: agentsModel(session, resolve),
      modelSettings: original.modelSettings,
      tools: original.tools.map((tool) => agentsTool(session, tool)),
    });
    copies.set(original, copy);
    copy.getMcpTools = async (...args) =>
      (await original.getMcpTools(...args)).map((tool) => agentsTool(session, tool));
    copy.handoffs = original.handoffs.map((handoff) =>
      handoff instanceof Agent
        ? guard(handoff)
        : handoff.clone({
            agent: guard(handoff.agent),
            onInvokeHandoff: async (context, args) => guard(await handoff.onInvokeHandoff(context, args)),
          }),
    );
    return copy;
  }
  return guard(agent);
}
