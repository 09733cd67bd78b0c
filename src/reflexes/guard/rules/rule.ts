import type { Verdict } from "../../../core/event.ts";
import type { Setting, Step } from "../step.ts";

export interface Surroundings extends Setting {
  /** Names, or patterns with `*`. */
  protectedBranches: string[];
}

export interface Rule {
  name: string;
  decision: Verdict["decision"];
  /** The programs that it looks at, separated by spaces. By default, every step. */
  programs?: string;
  /** It also holds inside a container, whose own files are of no concern. */
  inContainers?: boolean;
  /** Follows the quoted command in the reason. */
  harm: string;
  /** A way forward that the rail lets through. A test judges every command in backticks here. */
  instead: string;
  applies(step: Step, around: Surroundings): boolean;
}

/** Never matches a step: the judge falls back on it. */
export const UNREADABLE: Rule = {
  name: "unreadable",
  decision: "ask",
  harm: "has a syntax error, or is too long or too deeply nested to follow, and may destroy something",
  instead: "Check its quotes, or split it into shorter commands.",
  applies: () => false,
};
