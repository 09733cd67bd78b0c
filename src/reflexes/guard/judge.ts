// Which rule, or which of the user's own entries, a line breaks.
import type { Config } from "../../state/config.ts";
import type { Invocation } from "./invocation.ts";
import type { ParsedLine } from "./parse_line.ts";
import { fitsRow } from "./rules/match.ts";
import { type Rule, UNREADABLE } from "./rules/rule.ts";
import { UserRule } from "./user_rules.ts";

export interface Violation extends Pick<Rule, "name" | "decision" | "harm"> {
  instead: string;
  /** The command as it was written. */
  source: string;
}

export type RailConfig = Pick<Config, "guard" | "admin"> & Partial<Pick<Config, "reflexes">>;

type Decision = Rule["decision"];

/** An administrator's rules are judged apart, so that no `allow` or `off` of the user's reaches them. */
export function judge(
  parsed: ParsedLine,
  rules: Rule[],
  { guard, admin, reflexes }: RailConfig,
): Violation | undefined {
  if (!admin) return judgeBy(parsed, rules, guard);
  const aboutBranches = rules.filter(({ name }) => name.includes("protected"));
  const imposed = judgeBy({ ...parsed, isUnreadable: false }, aboutBranches, { ...admin, allow: [], off: [] }, "admin");
  const own = reflexes?.guard === false ? undefined : judgeBy(parsed, rules, guard);
  return own?.decision === "deny" && imposed?.decision !== "deny" ? own : imposed ?? own;
}

/** Any denial comes before any question, and among equals the first rule wins. */
function judgeBy(
  parsed: ParsedLine,
  rules: Rule[],
  settings: Config["guard"],
  owner: "user" | "admin" = "user",
): Violation | undefined {
  const { line, environment } = parsed;
  if (settings.allow.some((entry) => entry.trim() === line.trim())) return byUserRules("deny", parsed.invocations);
  const violation = worstOf(parsed.invocations);
  if (violation || settings.off.includes(UNREADABLE.name)) return violation;
  return parsed.isUnreadable || worstOf(parsed.hidden) ? { ...UNREADABLE, source: line } : undefined;

  function worstOf(all: Invocation[]): Violation | undefined {
    const open = notAllowed(all, settings.allow.map((text) => new UserRule(text, environment.home)));
    return byUserRules("deny", all) ?? byRules("deny", open, all) ?? byUserRules("ask", open) ??
      byRules("ask", open, all);
  }

  function byRules(decision: Decision, open: Invocation[], invocations: Invocation[]): Violation | undefined {
    const context = { ...environment, protectedBranches: settings.protectedBranches, invocations };
    for (const { name, harm, instead, rows, inContainers, ...rule } of rules) {
      if (rule.decision !== decision || settings.off.includes(name)) continue;
      for (const invocation of open) {
        if (invocation.translated || (invocation.contained && !inContainers)) continue;
        const row = rows.find((row) => fitsRow(row, invocation, context));
        if (!row) continue;
        const advice = typeof instead === "string" ? instead : instead(invocation, context);
        const dryRun = row[2]?.dryRun?.split(" ")[0];
        const rehearsal = dryRun ? ` With ${dryRun} it only shows what it would do.` : "";
        return { name, decision, harm, instead: advice + rehearsal, source: invocation.source };
      }
    }
  }

  function byUserRules(decision: Decision, invocations: Invocation[]): Violation | undefined {
    for (const text of settings[decision]) {
      const rule = new UserRule(text, environment.home);
      const source = invocations.find((invocation) => rule.catches(invocation))?.source;
      if (source === undefined) continue;
      const harm = `matches "${text}" in the ${
        owner === "user" ? "user's own" : "administrator's"
      } guard.${decision} list`;
      const instead = "Do the work without it, or leave this step to the user.";
      return { name: `${owner}-${decision}`, decision, harm, instead, source };
    }
  }
}
/** Allowing a Windows command allows its POSIX equal too. */
function notAllowed(invocations: Invocation[], allow: UserRule[]): Invocation[] {
  if (allow.length === 0) return invocations;
  const allowed = new Set(invocations.filter((invocation) => allow.some((entry) => entry.covers(invocation))));
  const translations = new Set([...allowed].filter((invocation) => invocation.translated).map(({ source }) => source));
  return invocations.filter((invocation) => !allowed.has(invocation) && !translations.has(invocation.source));
}
