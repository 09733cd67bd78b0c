// An agent's sandboxed shell cannot write to Rouse's home. There `note` and `handoff` print what they would have
// stored as one line, and Rouse takes it from the transcript.
import type { JsonObject } from "../platform/json.ts";
import type { StoredRecord } from "../state/records.ts";

/** Retires the note or handoff whose id is its `text`. It is printed, but never stored. */
export interface Removal {
  id: string;
  kind: "removal";
  at: number;
  text: string;
}

export const RECORD_PREFIX = "rouse-record ";

/** How the two commands confirm what they have stored, in words or as JSON. */
export const CONFIRMATION = /^(?:Pinned \S+ |Left a handoff .*\(id | {2}"id": ")([0-9a-f]{8,12})\b/gm;

export function recordLine(record: StoredRecord | Removal): string {
  const { worktree: _, repository: __, folder: ___, ...printed }: JsonObject = { ...record };
  return RECORD_PREFIX + JSON.stringify(printed);
}

/** A cheap test that spares loading the shell parser for other commands. */
export function mayHoldRecords(command: string, output: string): boolean {
  return /\b(?:note|handoff)\b/.test(command) && (output.includes(RECORD_PREFIX) || output.search(CONFIRMATION) >= 0);
}
