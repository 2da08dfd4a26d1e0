import type { SessionEvent } from "@faultpath/pattern-bank/node";
import { type Command, Option } from "commander";
import { examples, wholeNumber } from "../../shared/flags";
import { refuseUnknownSubcommands } from "../../shared/refuse-unknown-subcommands";
import { subcommand, USER_FLAG } from "./flags";

const upperCase = (id: string) => (id.includes("/") ? id : id.toUpperCase());

export function declareSession(bank: Command): void {
  const session = bank
    .command("session")
    .description("keep one investigation through the seven steps, and stop it when it circles")
    .addHelpText(
      "after",
      examples([
        ['faultpath bank session start "refunds go out twice"', "begin, with a pattern check"],
        ['faultpath bank session attempt "added a lock"', "an attempt that made no progress"],
        ["faultpath bank session", "where it stands, and what to do next"],
      ]),
    );
  const onSession = (usage: string, description: string, isDefault = false) =>
    subcommand(session, usage, description, isDefault).option("--id <id>", "the session (default: the newest)");
  /** Gives a command the action of reporting the event that its arguments and flags spell. */
  const reports = (command: Command, eventOf: (args: string[], flags: ReturnType<Command["opts"]>) => SessionEvent) =>
    command.action(async () =>
      (await import("./session")).update(eventOf(command.args, command.opts()), command.opts()),
    );

  refuseUnknownSubcommands(session);
  subcommand(session, "start <symptom...>", "begin an investigation").action(async (words, flags) =>
    (await import("./session")).start(words, flags),
  );
  onSession("status", "show where the investigation stands", true).action(async (flags) =>
    (await import("./session")).status(flags),
  );
  subcommand(session, "list", "list the project's sessions").action(async (flags) =>
    (await import("./session")).list(flags),
  );

  reports(
    onSession("confirm <pattern> [root-cause]", "step 1: the pattern applies, so go on to its fix"),
    ([pattern = "", note]) => ({ type: "check", pattern: upperCase(pattern), applies: true, note }),
  );
  reports(onSession("rule-out <pattern>", "step 1: the pattern does not apply"), ([pattern = ""]) => ({
    type: "check",
    pattern: upperCase(pattern),
    applies: false,
  }));
  reports(onSession("reproduce <how>", "step 2: note how to make the bug happen"), ([note = ""]) => ({
    type: "reproduce",
    note,
  }));
  reports(onSession("hypothesize <causes...>", "step 3: rank the causes, each in quotes"), (causes) => ({
    type: "hypothesize",
    causes,
  }));
  reports(
    onSession("attempt <what>", "report an experiment or a fix that was tried; three with no progress stop the session")
      .option("--progress", "it narrowed the bug down")
      .addOption(new Option("--confirms <rank>", "it bore this hypothesis out").argParser(wholeNumber))
      .addOption(new Option("--refutes <rank>", "it ruled this one out").argParser(wholeNumber).conflicts("confirms")),
    ([note = ""], { progress = false, confirms, refutes }) => ({
      type: "attempt",
      note,
      progress,
      ...(confirms && { hypothesis: confirms, verdict: "confirmed" }),
      ...(refutes && { hypothesis: refutes, verdict: "refuted" }),
    }),
  );
  reports(onSession("replan <strategy>", "change strategy, which resets the count of attempts"), ([strategy = ""]) => ({
    type: "replan",
    strategy,
  }));
  reports(onSession("isolate <where>", "step 4: note where the bug is"), ([note = ""]) => ({ type: "isolate", note }));
  reports(
    onSession("diagnose <root-cause>", "step 5: state the root cause").option(
      "--pattern <id>",
      "the pattern that it is a case of",
      upperCase,
    ),
    ([root_cause = ""], { pattern }) => ({ type: "diagnose", root_cause, pattern }),
  );
  reports(onSession("fix <change>", "step 6: note the change that fixed it"), ([note = ""]) => ({ type: "fix", note }));
  reports(
    onSession("finish", "step 7: record the trajectory and end the session")
      .requiredOption("--domain <name>", "the catalog that takes it")
      .option("--title <text>", "one line (default: the start of the symptom)")
      .option("--key-insight <text>", "what would have found it sooner")
      .option(...USER_FLAG),
    (_, { domain, title, keyInsight }) => ({ type: "finish", domain, title, key_insight: keyInsight }),
  );
  reports(onSession("abandon <why>", "end the session unsolved"), ([note = ""]) => ({ type: "abandon", note }));
}
