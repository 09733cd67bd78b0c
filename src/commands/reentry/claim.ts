// A claim is one thing that a re-entry says, with the place where it can be checked.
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
