import { library } from "../../tsup.library";

export default library("library", "node", "rules", "scan");
