export type * from "./diagnosis";
