import type { Verdict } from "../../hook/event.ts";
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
