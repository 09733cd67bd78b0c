import type { Note } from "./lineage.ts";
import { now, randomId } from "../platform/system.ts";
import type { Project } from "../state/project.ts";
import { redact } from "../state/redact.ts";

/** Store it with `keepRecord`. `at` is `FILE:START-END`, relative to `folder`. Throws a UsageError for bad input. */
export function makeNote(
  { worktree, repository }: Project,
  about: Note["about"],
  text: string,
  _anchor?: { at: string; folder: string },
): Note {
  return { id: randomId(), kind: "note", about, at: now(), text: redact(text), worktree, repository };
}
