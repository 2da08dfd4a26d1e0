// Runs on every tool call of an agent, so all that is heavy must stay behind `import()`.
export { type HookOptions, handleHook } from "./hook/handle-hook";
