// Which rule, or which of the user's own entries, a line's steps offend.
import type { Config } from "../../state/config.ts";
import type { Course } from "./course.ts";
import { Entry } from "./entries.ts";
import { type Rule, UNREADABLE } from "./rules/rule.ts";
import type { Step } from "./step.ts";
import { wordsIn } from "./text.ts";

export interface Offence {
  rule: Omit<Rule, "applies">;
  /** The command as it was written. */
  source: string;
}

type Decision = Rule["decision"];
type Settings = Config["guard"];

/** Any denial comes before any question, and among equals the first rule wins. */
export function judge(course: Course, rules: Rule[], settings: Settings): Offence | undefined {
  const { line, setting, steps } = course;
  const around = { ...setting, protectedBranches: settings.protectedBranches };
  if (settings.allow.some((entry) => entry.trim() === line.trim())) return byEntries("deny", steps);
  const offence = worstOf(steps);
  if (offence || settings.off.includes(UNREADABLE.name)) return offence;
  return course.isOpaque || worstOf(course.hidden) ? { rule: UNREADABLE, source: line } : undefined;

  function worstOf(steps: Step[]): Offence | undefined {
    const open = notAllowed(steps, settings.allow.map((text) => new Entry(text, setting.home)));
    return byEntries("deny", steps) ?? byRules("deny", open) ?? byEntries("ask", open) ?? byRules("ask", open);
  }

  function byRules(decision: Decision, steps: Step[]): Offence | undefined {
    for (const rule of rules) {
      if (rule.decision !== decision || settings.off.includes(rule.name)) continue;
      const programs = rule.programs && wordsIn(rule.programs);
      const step = steps.find((step) =>
        !step.translated && (!step.contained || rule.inContainers) && (!programs || programs.includes(step.program)) &&
        rule.applies(step, around)
      );
      if (step) return { rule, source: step.source };
    }
  }

  function byEntries(decision: Decision, steps: Step[]): Offence | undefined {
    for (const text of settings[decision]) {
      const entry = new Entry(text, setting.home);
      const step = steps.find((step) => entry.catches(step));
      if (!step) continue;
      const harm = `matches "${text}" in the user's own guard.${decision} list`;
      const instead = "Do the work without it, or leave this step to the user.";
      return { rule: { name: `user-${decision}`, decision, harm, instead }, source: step.source };
    }
  }
}

/** Allowing a Windows command allows its POSIX equal too. */
function notAllowed(steps: Step[], allow: Entry[]): Step[] {
  if (allow.length === 0) return steps;
  const allowed = new Set(steps.filter((step) => allow.some((entry) => entry.covers(step))));
  const translations = new Set([...allowed].filter((step) => step.translated).map(({ source }) => source));
  return steps.filter((step) => !allowed.has(step) && !translations.has(step.source));
}
