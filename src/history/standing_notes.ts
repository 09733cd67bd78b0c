// Notes that hold whatever the task: for one repository (`--always`), or for every project (`--global`).
import type { Home } from "../state/home.ts";
import type { Place } from "../state/project.ts";
import { listRecords, type StoredRecord } from "../state/records.ts";
import type { Note } from "./notes.ts";

export interface StandingNote extends StoredRecord, Pick<Note, "about"> {
  kind: "standing";
  byAgent?: boolean;
  /** Set once the user has been shown an agent's note. */
  isShown?: boolean;
}

/** Where global notes are stored. It is no folder, so no project's erasure or move reaches them. */
export const EVERYWHERE: Place = { worktree: "everywhere", repository: "" };

/** Where the records that all worktrees share are stored. */
function wholeRepository({ repository, folder }: Place): Place {
  return { worktree: repository, repository, ...(folder && { folder }) };
}

export function isGlobal({ worktree }: Place): boolean {
  return worktree === EVERYWHERE.worktree;
}

/** The global ones, then the repository's, each oldest first. */
export function standingNotes(home: Home, place?: Place): StandingNote[] {
  return [EVERYWHERE, ...place ? [wholeRepository(place)] : []]
    .flatMap((each) => listRecords<StandingNote>(home, each, "standing"));
}

/** `note` with the place that makes it hold in all of its repository. */
export function asStanding({ id, at, about, text, conversation, ...place }: Note, byAgent: boolean): StandingNote {
  return {
    id,
    kind: "standing",
    at,
    about,
    text,
    conversation,
    ...wholeRepository(place),
    ...(byAgent && { byAgent }),
  };
}
