export { AtlasError, type Problem } from "./pack/atlas-error";
export type { Example } from "./pack/failure-file";
export { type LoadAtlasOptions, loadAtlas } from "./pack/load-atlas";
export { scaffoldPack } from "./pack/scaffold-pack";
