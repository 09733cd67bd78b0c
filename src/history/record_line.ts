// An agent's sandboxed shell cannot write to Rouse's home. There a command prints what it would have
// stored as one line, and Rouse takes it from the transcript.
import type { JsonObject } from "../platform/json.ts";
import type { StoredRecord } from "../state/records.ts";

/** Something to do, which is printed but never stored. */
export interface Instruction {
  id: string;
  kind: "removal" | "goal" | "done" | "resume" | "import";
  at: number;
  /** What the command was given: the id of a record or a session, the goal, or a file. */
  text: string;
  /** The conversation or the absolute path that `text` stands for. */
  target?: string;
}

export const RECORD_PREFIX = "rouse-record ";

/** How the two commands confirm what they have stored, in words or as JSON. */
export const CONFIRMATION = /^(?:Pinned \S+ |Left a handoff .*\(id | {2}"id": ")([0-9a-f]{8,12})\b/gm;

export function recordLine(record: StoredRecord | Instruction): string {
  const { worktree: _, repository: __, folder: ___, ...printed }: JsonObject = { ...record };
  return RECORD_PREFIX + JSON.stringify(printed);
}

/** A cheap test that spares loading the shell parser for other commands. */
export function mayHoldRecords(command: string, output: string): boolean {
  return /\b(?:note|handoff|goal|done|resume|import)\b/.test(command) &&
    (output.includes(RECORD_PREFIX) || output.search(CONFIRMATION) >= 0);
}
