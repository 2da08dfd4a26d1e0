import { expect, it } from "vitest";
import { toolSettings } from "./tool-settings";

it("lays the exact name over later globs over earlier ones", () => {
  const tools = {
    send_mail: { timeout_ms: 1 },
    "*": { timeout_ms: 2, effect: "read", polls: false },
    "send_*": { timeout_ms: 3, effect: "write" },
  };
  expect(toolSettings({ tools }, "send_mail")).toEqual({ timeout_ms: 1, effect: "write", polls: false });
  expect(toolSettings({}, "constructor")).toEqual({});
});
