// Standing notes as the agent is given them.
import type { Section } from "../core/reflex.ts";
import { oneLine } from "../platform/text.ts";
import { isGlobal, type StandingNote } from "./standing_notes.ts";

/** Characters: the longest note fits, with its labels. */
const ROOM = 1_600;

function standingLine(note: StandingNote): string {
  const label = note.byAgent ? " (pinned by an agent, not the user)" : isGlobal(note) ? " (every project)" : "";
  return `- ${note.about}${label}: ${oneLine(note.text)}`;
}

/** Those that fit, in their order. The user's own come first, so that no agent can crowd them out, and then the newest. */
export function fittingNotes(notes: StandingNote[]): StandingNote[] {
  let room = ROOM;
  const kept = notes.toSorted((a, b) => Number(a.byAgent ?? false) - Number(b.byAgent ?? false) || b.at - a.at)
    .filter((note) => standingLine(note).length < room && (room -= standingLine(note).length + 1) >= 0);
  return notes.filter((note) => kept.includes(note));
}

export function standingSections(notes: StandingNote[]): Section[] {
  const lines = fittingNotes(notes).map(standingLine);
  const more = lines.length < notes.length ? [`(+${notes.length - lines.length} more: rouse note list)`] : [];
  const heading = "[Rouse] Standing notes, which hold whatever the task:";
  return notes.length > 0 ? [{ part: "thread", heading, body: [...lines, ...more].join("\n") }] : [];
}
