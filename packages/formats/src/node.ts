export { type FileReadOptions, type Progress, readFiles } from "./read-files";
