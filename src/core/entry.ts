/** What a transcript says, whichever host wrote it. Text is as found: whoever stores it redacts it. */
export type Entry =
  & { at?: number }
  & (
    | PlaceEntry
    /** A human's own words. `question` is set when they answer a dialog, and `isGoal` for the host's own goal. */
    | { kind: "prompt"; text: string; question?: string; isGoal?: boolean }
    /** `isPlan` marks a plan that the host put to the user for approval. */
    | { kind: "reply"; text: string; isPlan?: boolean }
    | { kind: "command"; command: string; output: string; exitCode: number }
    /** A tool that only reads. */
    | { kind: "look" }
    | { kind: "edit"; paths: string[] }
    /** The agent's whole to-do list, replacing the one before. */
    | { kind: "plan"; tasks: PlanItem[] }
    | { kind: "subagent"; task: string; result: string }
    | { kind: "compaction" }
    /** What the host's model wrote at a compaction, where that can be read, and in which `session`, if it says. */
    | { kind: "summary"; text: string; session?: string }
    /** The user took back all that this entry's file holds from the offset `from` on. */
    | { kind: "rewind"; from: number }
    /** The transcript is read again from its start, so all that came before is void. */
    | { kind: "restart" }
  );

/** Where the entries that follow took place. */
export interface PlaceEntry {
  kind: "place";
  at?: number;
  cwd?: string;
  branch?: string;
  session?: string;
  /** When that session began, or without one the turn. Unlike `at`, it stays the same in a fork's copy. */
  beganAt?: number;
  forkedFrom?: string;
  /** Set on a fork whose transcript leads to what it shares with its parent. */
  hasParentsTurns?: boolean;
  subagent?: boolean;
  /** Whether a script runs the host, with no user at it. */
  isHeadless?: boolean;
}

export interface PlanItem {
  text: string;
  status: "open" | "active" | "done";
}

/** Where a record stands. */
export interface Position {
  /** In bytes. */
  offset: number;
  /** Set when that is not the transcript itself, but an earlier file that it builds on. */
  file?: string;
}

/** Where and when something was said, so that it can be checked. */
export interface Source extends Position {
  /** 0 when the transcript does not say. */
  at: number;
  /** Set on what was inherited from an earlier conversation. */
  conversation?: string;
}

export interface Quote extends Source {
  text: string;
}
