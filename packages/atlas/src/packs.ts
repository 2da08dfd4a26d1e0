export { AtlasError, type Problem } from "./pack/atlas-error";
export { type Example, failureJsonSchema } from "./pack/failure-file";
export { type LoadOptions, loadAtlas } from "./pack/load-atlas";
export { scaffoldPack } from "./pack/scaffold-pack";
