import { type Command, InvalidArgumentError } from "commander";
import { examples, repeatable, wholeNumber } from "../../shared/flags";
import { declareSession } from "./declare-session";
import { subcommand, USER_FLAG } from "./flags";

type Answers = Record<string, (boolean | null)[]>;

const ANSWERS = new Map([
  ["y", true],
  ["yes", true],
  ["n", false],
  ["no", false],
  ["?", null],
  ["", null],
]);

function addAnswers(text: string, earlier: Answers = {}): Answers {
  const [, id, list = ""] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  const answers = list.split(",").map((word) => ANSWERS.get(word.trim().toLowerCase()));
  if (!id || !answers.every((answer) => answer !== undefined)) {
    throw new InvalidArgumentError("Give a pattern, then y, n or ? for each question, as in P03=y,n,y.");
  }
  return { ...earlier, [id.toUpperCase()]: answers };
}

function declareKnowledge(bank: Command): void {
  subcommand(bank, "classify <symptom...>", "match a bug report to patterns and past bugs (- reads standard input)")
    .option("--answers <id=y,n,?>", "answers to a pattern's checklist, in order (repeatable)", addAnswers)
    .action(async (words, flags) => (await import("./classify")).classify(words, flags));
  subcommand(bank, "show [id]", "list what the bank holds, or print one item as Markdown")
    .option("--copy <folder>", "copy a scenario's programs there, to practise on")
    .action(async (id, flags) => (await import("./knowledge")).show(id, flags));
  subcommand(bank, "tier", "suggest how large an investigation a bug deserves")
    .option("--files <n>", "how many files lie between cause and symptom", wholeNumber)
    .option("--services <n>", "how many services or processes do", wholeNumber)
    .option("--timing", "the bug depends on timing, order or load")
    .action(async (flags) => (await import("./knowledge")).tier(flags));
  subcommand(bank, "new <name...>", "start a pattern of your own from the template")
    .option(...USER_FLAG)
    .action(async (words, flags) => (await import("./knowledge")).create(words, flags));
  subcommand(bank, "export <folder>", "write the whole bank as Markdown, for agents that only read files").action(
    async (folder, flags) => (await import("./knowledge")).exportTo(folder, flags),
  );
}

function declareMemory(bank: Command): void {
  subcommand(bank, "record", "add a solved bug to a domain catalog")
    .requiredOption("--domain <name>", "the subsystem, such as billing")
    .requiredOption("--symptom <text>", "what was seen, before the cause was known")
    .requiredOption("--root-cause <text>", "what it turned out to be")
    .requiredOption("--fix <text>", "what fixed it")
    .option("--title <text>", "one line (default: the start of the symptom)")
    .option("--key-insight <text>", "what would have found it sooner")
    .option("--pattern <id>", "the pattern that it is a case of")
    .option("--date <yyyy-mm-dd>", "when it happened (default: today)")
    .option(...USER_FLAG)
    .action(async (flags) => (await import("./memory")).record(flags));
  subcommand(bank, "search <words...>", "find recorded bugs by symptom")
    .option("--domain <name>", "look in this catalog only")
    .option("--limit <n>", "show at most this many (default: 5)", wholeNumber)
    .action(async (words, flags) => (await import("./memory")).search(words, flags));

  const rule = bank.command("rule").description("keep feedback rules, and list those that apply to a file");
  subcommand(rule, "list [file]", "list the rules, or those that apply to a file", true).action(async (file, flags) =>
    (await import("./memory")).rules(file, flags),
  );
  subcommand(rule, "add <name> <rule>", "keep a correction as a rule")
    .requiredOption("--why <text>", "the reason, so that a reader can judge edge cases")
    .requiredOption("--how-to-apply <text>", "when the rule comes into play")
    .option("--applies-to <glob>", "the files that it concerns (repeatable; default: all)", repeatable)
    .option(...USER_FLAG)
    .action(async (name, text, flags) => (await import("./memory")).keepRule(name, text, flags));

  subcommand(bank, "check", "name each stored file that cannot be read, and exit 2 if there is one").action(
    async (flags) => (await import("./memory")).check(flags),
  );
}

export function declareBank(program: Command): void {
  const bank = program
    .command("bank")
    .description("match a bug to known patterns, and remember the bugs that you solve")
    .addHelpText(
      "after",
      examples([
        ['faultpath bank classify "the greeting plays twice"', "which pattern is this?"],
        ["faultpath bank show P03", "its fix, and where to break"],
        ['faultpath bank session start "refunds go out twice"', "keep track of an investigation"],
        ["faultpath bank rule list src/db.test.ts", "the corrections that apply to a file"],
      ]),
    );
  declareKnowledge(bank);
  declareMemory(bank);
  declareSession(bank);
}
