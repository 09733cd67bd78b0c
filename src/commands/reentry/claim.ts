// A claim is one thing that a re-entry says, with the place where it can be checked.
import { clip, head, oneLine, printable } from "../../platform/text.ts";
import { redact } from "../../state/redact.ts";

export const UNKNOWN = "unknown / not persisted";

export interface Provenance {
  kind: "transcript" | "note" | "handoff" | "repository" | "state-file" | "packet";
  path?: string;
  /** Of a transcript's record, in bytes. */
  offset?: number;
  /** The id of a session, note or commit, or the name of a section or field. */
  ref?: string;
  at?: number;
}

export interface Claim {
  text: string;
  /** The sentences of `text` that say the most, for where room is short. */
  gist?: string;
  source: Provenance;
  /** A few words of Rouse's own before the text. */
  label?: string;
  /** What belongs under it, from the same source. */
  details?: string[];
  state?: "done" | "active" | "open" | "failed";
  /** Higher is shown first when a group is too long. Among equals the earlier is. */
  weight?: number;
}

/** Text that no fold has cleaned, made fit to show. */
export function tidy(text: string, length = 1_000): string {
  return clip(oneLine(redact(printable(head(text, length + 8_000)))), length);
}

export function isoTime(at: number | undefined): string | undefined {
  return at ? new Date(at).toJSON() ?? undefined : undefined;
}

/** In the reader's time zone, as in `2026-03-09 14:05`. */
export function localTime(at: number): string {
  return isoTime(at - new Date(at).getTimezoneOffset() * 60_000)?.slice(0, 16).replace("T", " ") ?? UNKNOWN;
}
