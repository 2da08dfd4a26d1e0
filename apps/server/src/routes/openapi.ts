import { version } from "../../package.json";
import type { App } from "../services";

export function addOpenApiRoute(app: App): void {
  app.openAPIRegistry.registerComponent("securitySchemes", "token", { type: "http", scheme: "bearer" });
  app.doc31("/openapi.json", {
    openapi: "3.1.0",
    info: {
      title: "faultpath",
      version,
      description: "Takes in agent traces, diagnoses them and groups the failures.",
    },
    // The empty entry stands for a server that was started without a token.
    security: [{ token: [] }, {}],
  });
}
