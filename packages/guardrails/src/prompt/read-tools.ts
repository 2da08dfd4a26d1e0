import type { JsonObject, ToolChoice, ToolDefinition } from "@faultpath/trace";
import { fields, list, string } from "../fields";

/** Tools in the form of Chat Completions, of the Responses API, or of the Vercel AI SDK's providers. */
export function readTools(tools: unknown): ToolDefinition[] | undefined {
  if (!Array.isArray(tools)) return undefined;
  return list(tools).map((tool) => {
    const { name, type, description, parameters, inputSchema } = fields(tool.function ?? tool.custom ?? tool);
    return {
      name: String(name ?? type),
      description: string(description),
      parameters: (parameters ?? inputSchema) as JsonObject | undefined,
    };
  });
}

export function readToolChoice(choice: unknown): ToolChoice | undefined {
  const { type = choice, name, toolName, function: named } = fields(choice);
  if (type === "auto" || type === "none" || type === "required") return type;
  const tool = string(choice) ?? string(name ?? toolName ?? fields(named).name);
  return tool === undefined ? undefined : { name: tool };
}
