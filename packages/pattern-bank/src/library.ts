// The reading matter, apart from the main entry so that a classifier in a browser does not carry it.
export { postmortems } from "./generated/postmortems";
export { scenarios } from "./generated/scenarios";
export type { Postmortem, Scenario } from "./knowledge/schemas";
export { type BankDocument, listDocuments } from "./markdown/documents";
