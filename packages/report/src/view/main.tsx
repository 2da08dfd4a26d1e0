import { render } from "preact";
import { DATA_ELEMENT, type ReportData } from "../page/report-data";
import { App } from "./app";
import { embeddedBackend } from "./data/embedded-backend";
import { serverBackend } from "./data/server-backend";

const embedded = document.getElementById(DATA_ELEMENT)?.textContent;
const data: ReportData | undefined = embedded ? JSON.parse(embedded) : undefined;

render(
  <App backend={data ? embeddedBackend(data) : serverBackend()} single={data?.grouped.runs === 1} />,
  document.getElementById("app") ?? document.body,
);
