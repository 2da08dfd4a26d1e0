export { findLastTranscript, type Transcript } from "./transcripts/find-last-transcript";
