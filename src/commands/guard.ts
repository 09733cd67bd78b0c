import { type Command, type Input, JSON_FLAG } from "../cli/command.ts";
import { absolutePath } from "../cli/paths.ts";
import { UsageError } from "../platform/errors.ts";
import { confineCommand } from "../state/home.ts";
import { print, printJson, warn } from "../cli/output.ts";
import { columns } from "../platform/wrap.ts";
import { checkLine } from "../reflexes/guard/check.ts";
import { explain } from "../reflexes/guard/explain.ts";
import { allRules } from "../reflexes/guard/rules/groups.ts";
import { findEnvironment } from "../reflexes/guard/environment.ts";
import { posixCommand } from "../platform/quote.ts";
import { type Config, loadConfig } from "../state/config.ts";
import { findProject } from "../state/project.ts";

export const command: Command = {
  summary: "Show what the safety rail says to a command, without running it",
  operands: "-- COMMAND",
  details: "Put the command in single quotes, so that your own shell leaves it alone. Exits 1 on deny or ask.",
  flags: {
    cwd: { value: "DIR", about: "The folder in which it would run (default: this one)" },
    shell: { choices: ["posix", "powershell", "cmd"], about: "The shell that would read it (default: posix)" },
    rules: { about: "List the rules instead" },
    json: JSON_FLAG,
  },
  examples: [
    ["rouse guard -- 'git push -f origin main'", "The verdict, the rule and the reason"],
    ["rouse guard --json -- 'rm -rf build'", "The same as {verdict, rule, reason}"],
    ["rouse guard --rules", "Every rule, by the name that guard.off takes"],
  ],

  async run(input) {
    const { config, unreadable, problems } = await loadConfig(input.home);
    if (unreadable) warn(`rouse: the last good rules apply: ${unreadable}`);
    for (const problem of problems) warn(`rouse: ${problem}`);
    return input.has("rules") ? listRules(input, config) : showVerdict(input, config);
  },
};

async function showVerdict(input: Input, config: Config): Promise<number> {
  if (input.words.length === 0) throw new UsageError("Give the command to judge, as in: rouse guard -- 'rm -rf build'");
  // Several words have been through the user's shell already, so each stays one word.
  const line = input.words.length === 1 ? input.words[0]! : posixCommand(input.words);
  const cwd = absolutePath(input.value("cwd") ?? ".");
  const found = findEnvironment(line, cwd, findProject(config, cwd));
  confineCommand(input.home, found.access);

  const dialect = (["powershell", "cmd"] as const).find((name) => name === input.value("shell")) ?? "posix";
  const violation = await checkLine(line, dialect, found.read(), config.admin ? config : { guard: config.guard });
  const explanation = violation && explain(violation);
  if (config.reflexes.guard === false && !config.admin) {
    warn("rouse: reflexes.guard is false, so no hook gives this verdict.");
  }
  if (input.has("json")) {
    printJson({
      verdict: explanation?.decision ?? "pass",
      rule: explanation?.rule ?? null,
      reason: explanation?.reason ?? null,
    });
  } else print(explanation ? `${explanation.decision} (rule ${explanation.rule}): ${explanation.reason}` : "pass");
  return explanation ? 1 : 0;
}

async function listRules(input: Input, { guard }: Config): Promise<void> {
  confineCommand(input.home);
  const rules = (await allRules()).map(({ name, decision, harm }) => ({
    rule: name,
    verdict: guard.off.includes(name) ? "off" : decision,
    reason: harm,
  }));
  if (input.has("json")) printJson(rules);
  else print(columns(rules.map(({ rule, verdict, reason }) => [rule, verdict, reason]), ""));
}
