/** What a transcript says, whichever host wrote it. Text is as found: the fold redacts it. */
export type Entry =
  & { at?: number }
  & (
    /** Where the entries that follow took place. */
    | { kind: "place"; cwd?: string; branch?: string; session?: string; forkedFrom?: string; subagent?: boolean }
    /** A human's own words. */
    | { kind: "prompt"; text: string }
    | { kind: "reply"; text: string }
    | { kind: "command"; command: string; output: string; exitCode: number }
    /** A tool that only reads. */
    | { kind: "look" }
    | { kind: "edit"; paths: string[] }
    /** The whole list, replacing the one before. */
    | { kind: "plan"; tasks: Task[] }
    | { kind: "subagent"; task: string; result: string }
    | { kind: "compaction" }
  );

export interface Task {
  text: string;
  status: "open" | "active" | "done";
}

/** Where something was said, so that a claim can be traced. */
export interface Source {
  /** Of the record in the transcript, in bytes. */
  offset: number;
  /** 0 when the transcript does not say. */
  at: number;
  /** Set on what was inherited from an earlier conversation. */
  conversation?: string;
}

export interface Quote extends Source {
  text: string;
}
