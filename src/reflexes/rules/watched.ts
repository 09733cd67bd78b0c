// The rules files that a conversation has in its context. Every prompt looks at their times, so this stays small.
import { stampOf } from "../../platform/files.ts";
import type { Marks } from "../../state/marks.ts";

export const WATCHED_MARK = "rules";

export interface Watched {
  /** By path. */
  stamps: Record<string, string>;
  /** The SHA-256 of each file whose text the model has. */
  hashes: Record<string, string>;
  worktree: string;
  /** Where the work was, and what the host loaded by itself when started in `start`. */
  folders: string[];
  loaded: string[];
  start: string;
}

export function rulesHaveChanged(marks: Marks): boolean {
  const stamps = marks.get<Watched>(WATCHED_MARK)?.stamps ?? {};
  return Object.keys(stamps).some((path) => stampOf(path) !== stamps[path]);
}
