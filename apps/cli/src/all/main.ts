import { declareAll } from "../program";
import { runProgram } from "../run-program";

await runProgram(declareAll);
