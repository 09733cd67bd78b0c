// Text that has to outlast its call: what a host without a transcript reports, and context that it cannot take yet.
import { redact } from "../state/redact.ts";
import type { Entry } from "../core/entry.ts";
import { appendJournal, rewindsTo } from "../history/journal.ts";
import { journalFile } from "../history/conversation.ts";
import type { Event } from "../core/event.ts";
import type { Scene, Section } from "../core/reflex.ts";
import { WAITING_SECTIONS } from "./schedule.ts";

/** Adds to the conversation's journal, whichever event the entries came with. */
export function addToJournal(reported: Entry[], events: Event[], scene: Scene): void {
  const { call, config, conversation, home } = scene;
  // Some hosts repeat their compaction marker in every call, so go by the events that the schedule let through.
  const isCompacted = events.some(({ kind, once }) => kind === "compacted" && once !== undefined) &&
    !reported.some(({ kind }) => kind === "compaction");
  const entries: Entry[] = isCompacted ? [{ kind: "compaction" }, ...reported] : reported;
  if (entries.length === 0 || call.agent || config.reflexes.thread === false || !scene.project) return;
  const owner = { repository: scene.project.repository, conversation };
  const file = journalFile(home, conversation);
  const rewinds = call.takenBackAfter === undefined ? [] : rewindsTo(file, call.takenBackAfter);
  appendJournal(file, [...rewinds, ...entries].map((entry) => ({ ...entry, ...owner })));
}

/** Replaces any sections that are waiting, since those may describe a hold that has lifted. */
export function keepForLater(sections: Section[], { marks, project, conversation }: Scene): void {
  marks.set(WAITING_SECTIONS, {
    repository: project?.repository,
    conversation,
    sections: sections.map((section) => ({ ...section, heading: redact(section.heading), body: redact(section.body) })),
  });
}
