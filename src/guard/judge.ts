// From a command line to a finding. Pure: it runs nothing and reads no file.
import type { Verdict } from "../hook/event.ts";
import { clip, oneLine, printable } from "../platform/text.ts";
import type { Config } from "../state/config.ts";
import { redact } from "../state/redact.ts";
import { Entry } from "./entries.ts";
import { MAX_LENGTH, OverLimit } from "./limits.ts";
import { mentionsDanger } from "./pretest.ts";
import type { Rule } from "./rules/rule.ts";
import { RULES, UNREADABLE } from "./rules/table.ts";
import { readPosix } from "./shell/posix.ts";
import { type Dialect, Reading, readScript, Shell } from "./shell/state.ts";
import type { Setting, Step } from "./step.ts";
import { display, withoutStandIns, wordsIn } from "./text.ts";
import { readCmd, readPowerShell } from "./windows/read.ts";

export interface Finding extends Verdict {
  rule: string;
}

type Decision = Verdict["decision"];
type Settings = Config["guard"];

const READERS = { posix: readPosix, powershell: readPowerShell, cmd: readCmd };

/** Undefined when the rail has nothing to say. */
export function judge(line: string, dialect: Dialect, setting: Setting, settings: Settings): Finding | undefined {
  const { steps, malformed, isWhole } = read(withoutStandIns(line), dialect, setting);
  if (settings.allow.some((entry) => entry.trim() === line.trim())) return byEntries("deny", steps, setting, settings);
  const finding = worstOf(steps, setting, settings);
  if (finding || settings.off.includes(UNREADABLE.name)) return finding;

  // A stray quote may hide commands that the writer meant to run, so look again without any quotes.
  const unquoted = malformed.join("\n").replace(/["']/g, "").replace(/[`()]/g, "\n");
  const hidesHarm = () => worstOf(read(unquoted, "posix", setting).steps, setting, settings);
  const isDoubtful = isWhole ? malformed.length > 0 && hidesHarm() : mentionsDanger(line);
  return isDoubtful ? findingOf(UNREADABLE, line) : undefined;
}

function read(
  line: string,
  dialect: Dialect,
  setting: Setting,
): { steps: Step[]; malformed: string[]; isWhole: boolean } {
  const reading = new Reading(setting, READERS);
  let isWhole = line.length <= MAX_LENGTH;
  try {
    if (isWhole) readScript(dialect, line, { shell: new Shell(reading, setting.cwd), input: "", source: line });
    for (const { script, context } of reading.traps) readScript("posix", script, context);
  } catch (error) {
    // A RangeError is the parser's own stack running out.
    if (!(error instanceof OverLimit || error instanceof RangeError)) throw error;
    isWhole = false;
  }
  return { steps: reading.steps, malformed: reading.malformed, isWhole };
}

function worstOf(steps: Step[], setting: Setting, settings: Settings): Finding | undefined {
  const allow = settings.allow.map((text) => new Entry(text, setting.home));
  const allowed = new Set(steps.filter((step) => allow.some((entry) => entry.covers(step))));
  const translations = new Set([...allowed].filter((step) => step.translated).map(({ source }) => source));
  const open = steps.filter((step) => !allowed.has(step) && !translations.has(step.source));
  return byEntries("deny", steps, setting, settings) ?? byRules("deny", open, setting, settings) ??
    byEntries("ask", open, setting, settings) ?? byRules("ask", open, setting, settings);
}

function byRules(decision: Decision, steps: Step[], setting: Setting, settings: Settings): Finding | undefined {
  const around = { ...setting, protectedBranches: settings.protectedBranches };
  for (const rule of RULES) {
    if (rule.decision !== decision || settings.off.includes(rule.name)) continue;
    const programs = rule.programs && new Set(wordsIn(rule.programs));
    const step = steps.find((step) =>
      !step.translated && (!step.contained || rule.inContainers) && (!programs || programs.has(step.program)) &&
      rule.applies(step, around)
    );
    if (step) return findingOf(rule, step.source);
  }
}

function byEntries(decision: Decision, steps: Step[], setting: Setting, settings: Settings): Finding | undefined {
  for (const text of settings[decision]) {
    const entry = new Entry(text, setting.home);
    const step = steps.find((step) => entry.catches(step));
    if (!step) continue;
    const harm = `matches "${text}" in the user's own guard.${decision} list`;
    const instead = "Do the work without it, or leave this step to the user.";
    return findingOf({ name: `user-${decision}`, decision, harm, instead }, step.source);
  }
}

function findingOf({ name, decision, harm, instead }: Omit<Rule, "applies">, source: string): Finding {
  const command = clip(oneLine(printable(redact(display(source)))), 160);
  return { decision, rule: name, reason: `\`${command}\` ${harm}. ${instead}` };
}
