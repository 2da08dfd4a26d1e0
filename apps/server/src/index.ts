export type { ServerOptions, WorkerOptions } from "./settings";
export { type Server, startServer } from "./start-server";
export { startWorker, type Worker } from "./start-worker";
