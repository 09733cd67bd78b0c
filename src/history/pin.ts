import { UsageError } from "../platform/errors.ts";
import { factsOf, readText, realPath } from "../platform/files.ts";
import { isWithin, resolve, shortenWithin } from "../platform/path.ts";
import { now, randomId } from "../platform/system.ts";
import { oneLine, printable } from "../platform/text.ts";
import type { Home } from "../state/home.ts";
import { placeOf, type Project } from "../state/project.ts";
import { redact } from "../state/redact.ts";
import { type Anchor, anchorOn, linesOf } from "./anchor.ts";
import { recentCards } from "./cards.ts";
import { type Note, NOTE_LIMIT } from "./notes.ts";
import { EVERYWHERE, type StandingNote } from "./standing_notes.ts";

const SPAN_LIMIT = 2_000;

/** Store it with `keepRecord`. `at` is `FILE:START-END`, relative to `folder`. Throws a UsageError for bad input. */
export function makeNote(
  home: Home,
  project: Project,
  about: Note["about"],
  message: string,
  place?: { at: string; folder: string },
): Note {
  const text = noteText(about, message);
  const { worktree } = project;
  const hasWork = recentCards(home, project).some((card) => card.work && card.worktree === worktree);
  const anchor = place && anchorAt(place.at, place.folder, worktree);
  return {
    id: randomId().slice(-8),
    kind: "note",
    about,
    at: now(),
    text,
    ...placeOf(project),
    ...(anchor && { anchor }),
    ...(!hasWork && { standing: true }),
  };
}

/** Only for the user at a terminal. */
export function makeGlobalNote(about: Note["about"], message: string): StandingNote {
  return {
    id: randomId().slice(-8),
    kind: "standing",
    about,
    at: now(),
    text: noteText(about, message),
    ...EVERYWHERE,
  };
}

function noteText(about: Note["about"], message: string): string {
  const text = oneLine(redact(printable(message)));
  if (text === "") throw new UsageError(`The note is empty. Say what to pin, as in: rouse note ${about} "TEXT"`);
  if (text.length > NOTE_LIMIT) {
    throw new UsageError(
      `The note has ${text.length} characters, over the limit of ${NOTE_LIMIT}. Shorten it, or use rouse handoff.`,
    );
  }
  return text;
}

function anchorAt(at: string, folder: string, worktree: string): Anchor {
  const [, file, first, last = first] = /^(.+):(\d+)(?:-(\d+))?$/.exec(at) ?? [];
  if (!file) throw new UsageError(`--at ${at}: write it as FILE:START-END, for instance src/app.ts:10-24.`);
  const path = realPath(resolve(folder, file));
  if (!path || !isWithin(worktree, path) || factsOf(path)?.kind !== "file") {
    throw new UsageError(`--at ${at}: there is no file ${file} in this project.`);
  }
  const lines = linesOf(readText(path) ?? "");
  const [start, end] = [Number(first), Number(last)];
  if (start < 1 || end < start || end > lines.length) {
    throw new UsageError(`--at ${at}: ${file} has the lines 1-${lines.length}.`);
  }
  if (end - start >= SPAN_LIMIT) throw new UsageError(`--at ${at}: anchor at most ${SPAN_LIMIT} lines.`);
  return anchorOn(shortenWithin(worktree, path), lines, start, end);
}
