import { webApp } from "@faultpath/report/html";
import type { App } from "../services";

export function addPageRoute(app: App): void {
  app.get("/", (c) => c.html(webApp.html, 200, { "content-security-policy": webApp.contentSecurityPolicy }));
}
