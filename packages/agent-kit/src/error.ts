/** Something that the user, or the agent, can put right. The message says how. */
export class AgentKitError extends Error {
  readonly code = "FAULTPATH_AGENT_KIT";
}
