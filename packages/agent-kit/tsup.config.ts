import { library } from "../../tsup.library";

export default library("hook", "init", "transcripts");
