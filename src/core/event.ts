// The neutral model between hosts and reflexes.
import type { Entry } from "./entry.ts";

export type Tool =
  | { kind: "shell"; command: string; cwd?: string; shell?: "powershell" }
  | { kind: "edit"; paths: string[] }
  | { kind: "dispatch"; agentType?: string; model?: string }
  | { kind: "other" };

type Occurrence =
  | { kind: "start"; source: "fresh" | "resumed" | "cleared" }
  | { kind: "compacted" }
  /** A human's prompt: never a task notification or a subagent's task. */
  | { kind: "prompt"; text: string }
  | { kind: "tool"; tool: Tool }
  /** A shell command has failed. */
  | { kind: "failed"; output: string }
  | { kind: "reply"; text?: string }
  | { kind: "compacting" }
  | { kind: "end" };

export type Event = Occurrence & {
  /** For hosts that report the same event in every call: it counts only when this differs from the last of its kind. */
  once?: string;
};

export type EventKind = Event["kind"];

/** One call by a host, decoded. It may stand for several events, or for none. */
export interface Call {
  /** The host's own name for it. */
  name: string;
  session: string;
  /** Set inside a subagent. */
  agent?: string;
  cwd: string;
  /** Where the host was started, for when the agent has left the project. */
  launchFolder?: string;
  /** Where the turn works, when `cwd` is only this command's. It guides the rail, and puts no call into a project. */
  turnFolder?: string;
  /** The folders open in an editor. The first that is in a project counts, when `cwd` is in none. */
  workspaces?: string[];
  transcript?: string;
  /** Set where a hook can tell that a script runs the host, so that no user reads its notices. */
  isHeadless?: boolean;
  /** From a host without a transcript file: what was said since its last call. */
  entries?: Entry[];
  /** With `entries`: the user has taken back all that was said after this time. */
  takenBackAfter?: number;
  events: Event[];
  /** Whether context in the answer reaches the model. If not, it waits for a call where it does. */
  takesContext: boolean;
  /** Whether that context lasts for one model request only. Each call with the same `once` then gets it again. */
  forgetsContext?: boolean;
}

/** What Rouse has to say, for the host to encode. */
export interface Answer {
  /** For the model. */
  context?: string;
  /** For the user. */
  notice?: string;
  /** On the tool call. Never "allow", which would skip the user's own permission prompts. */
  verdict?: Verdict;
  /** For the subagent being dispatched. */
  model?: string;
  /** Why the conversation is on hold: stop the turn or refuse the prompt, where the host can. */
  stop?: string;
  /** Whether the context speaks of a hold, and so must not outlast this call. */
  aboutHold?: boolean;
}

export interface Verdict {
  decision: "deny" | "ask";
  reason: string;
}
