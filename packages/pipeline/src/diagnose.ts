export { type DiagnoseOptions, diagnoseDocument, diagnoseRun } from "./diagnose/diagnose-run";
export type * from "./diagnosis";
