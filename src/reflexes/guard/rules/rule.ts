import type { Verdict } from "../../../core/event.ts";
import type { Environment, Invocation } from "../invocation.ts";

export interface RuleContext extends Environment {
  /** Names, or patterns with `*`. */
  protectedBranches: string[];
  /** All that the line would start, in order. */
  invocations: Invocation[];
}

export interface Rule {
  name: string;
  decision: Verdict["decision"];
  /** It also holds inside a container, whose own files are of no concern. */
  inContainers?: boolean;
  /** Follows the quoted command in the reason. */
  harm: string;
  /** A way forward. A test checks that the rail lets through every command in backticks here. */
  instead: string | ((invocation: Invocation, context: RuleContext) => string);
  /** After changing these, run scripts/tasks/rail_triggers.ts. */
  rows: Row[];
}

/**
 * One kind of command that breaks a rule. Lists are separated by spaces, and `*` stands for any text within a word.
 *
 * `subcommands` holds alternatives separated by commas, as in `"volume rm|prune, system reset"`. Options and their
 * values may stand before and between the words, `...` stands for any further words, and `""` fits every call.
 */
export type Row = [programs: string, subcommands: string, conditions?: Conditions];

export interface Conditions {
  /** One of these must be among the arguments. */
  flags?: string;
  /** The program's flags for a rehearsal. `--dry-run` and `--help` need no mention, but a listed one is offered. */
  dryRun?: string;
  /** Other arguments that make it harmless. */
  unless?: string;
  /** What the words alone cannot say. */
  when?(invocation: Invocation, context: RuleContext): boolean;
  /** Found in the lower-case text of every command that the row fits. It spares a common program the parser. */
  hint?: RegExp;
}

/** In place of a program: a redirection or `tee`, and running text that came from the network. */
export const FILE_WRITE = ">";
export const DOWNLOADED_CODE = "|";

/** For a line that cannot be followed. */
export const UNREADABLE: Rule & { instead: string } = {
  name: "unreadable",
  decision: "ask",
  harm: "has a syntax error, or is too long or too deeply nested to follow, and may destroy something",
  instead: "Check its quotes, or split it into shorter commands.",
  rows: [],
};
