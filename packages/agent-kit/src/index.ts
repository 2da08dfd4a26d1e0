export { createMcpServer, type McpOptions, serveStdio } from "./mcp/server";
