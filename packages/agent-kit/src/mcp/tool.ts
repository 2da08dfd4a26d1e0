import { maskJson, maskSecrets } from "@faultpath/trace";
import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";

const ANNOTATIONS = {
  reads: { readOnlyHint: true, openWorldHint: false },
  adds: { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: false },
  runs_code: { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true },
};

const MAX_TEXT = 8000;
const MAX_ERROR = 2000;

interface Tool<Input extends z.ZodRawShape, Output extends z.ZodRawShape> {
  name: string;
  title: string;
  description: string;
  effect: keyof typeof ANNOTATIONS;
  input: Input;
  /** Only these fields are sent, which is what keeps replies small. */
  output: Output;
  run(input: z.output<z.ZodObject<Input>>, signal: AbortSignal): Promise<z.input<z.ZodObject<Output>>>;
}

/** Registers a tool whose replies are typed, free of secrets and bounded, and whose errors a model can act on. */
export function addTool<Input extends z.ZodRawShape, Output extends z.ZodRawShape>(
  server: McpServer,
  tool: Tool<Input, Output>,
): void {
  const { name, title, description, effect, run } = tool;
  const inputSchema: z.ZodType = z.strictObject(tool.input);
  const outputSchema: z.ZodType = z.object(tool.output);
  const config = { title, description, inputSchema, outputSchema, annotations: ANNOTATIONS[effect] };
  server.registerTool(name, config, async (input, { signal }): Promise<CallToolResult> => {
    try {
      const result = outputSchema.parse(await run(input as Parameters<typeof run>[0], signal));
      const text = JSON.stringify(maskJson(JSON.parse(JSON.stringify(result))), (_, value) => clip(value, MAX_TEXT));
      return { content: [{ type: "text", text }], structuredContent: JSON.parse(text) };
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      const text = String(code).startsWith("FAULTPATH_")
        ? message
        : `faultpath failed inside (${message}). Go on without this tool, and tell the user.`;
      return { isError: true, content: [{ type: "text", text: clip(maskSecrets(text), MAX_ERROR) }] };
    }
  });
}

function clip<T>(value: T, length: number): T | string {
  return typeof value === "string" && value.length > length ? `${value.slice(0, length)}… (cut)` : value;
}

export const text = z.string().trim().min(1);
export const limit = (byDefault: number) =>
  z.int().min(1).max(20).default(byDefault).describe("The most results to return");
export const warnings = z.array(z.string()).describe("Files that could not be used. Tell the user of them");

export function describeProblems(problems: readonly { file: string; message: string }[]): string[] {
  return problems.slice(0, 5).map(({ file, message }) => `${file}: ${message}`);
}
