export { chooseMode } from "./choose-mode";
export { type DebugOptions, debugProgram } from "./debug-program";
export type { Evidence, Hit, Mode } from "./evidence";
export { jdbCommands } from "./jdb";
export {
  type Breakpoint,
  type BreakpointRequest,
  type DebugSession,
  type Frame,
  type SessionOptions,
  type Stop,
  startSession,
} from "./session/session";
export { type Location, parseLocation } from "./source/locate";
