export * from "./diagnose";
