import { declareDiagnose } from "../commands/diagnose/declare";
import { runProgram } from "../run-program";

await runProgram(declareDiagnose);
