// Messages left for the next conversation in a worktree.
import { UsageError } from "../platform/errors.ts";
import { now, randomId } from "../platform/system.ts";
import { printable } from "../platform/text.ts";
import { archive, listArchived } from "../state/archive.ts";
import type { Home } from "../state/home.ts";
import { type Place, placeOf, type Project } from "../state/project.ts";
import { listRecords, retireRecord, type StoredRecord } from "../state/records.ts";
import { redact } from "../state/redact.ts";
import { recentCards } from "./cards.ts";
import { latestWorkIn } from "./latest.ts";

export interface Handoff extends StoredRecord {
  kind: "handoff";
  /** The conversation that held the worktree's latest work when this was left. */
  leftAfter?: string;
  /** In the archive: the conversation that took it up. Absent on one that was cleared. */
  takenUpBy?: string;
}

/** Small enough that the printed record survives the hosts' cuts of a command's output. */
export const HANDOFF_LIMIT = 16_000;

/** Store it with `keepRecord`. Throws a UsageError for a text that is empty or too long. */
export function makeHandoff(home: Home, project: Project, message: string): Handoff {
  const plain = printable(message.replace(/\r\n?/g, "\n")).trim();
  if (!plain) {
    throw new UsageError('The handoff is empty. Give its text, as in rouse handoff "Next: run the migration".');
  }
  if (plain.length > HANDOFF_LIMIT) {
    throw new UsageError(
      `The handoff is over ${HANDOFF_LIMIT} characters, so nothing was saved. Put the details in a file and name it.`,
    );
  }
  const latest = latestWorkIn(recentCards(home, project), project);
  const leftAfter = latest?.work ? latest.conversation : undefined;
  return { id: randomId(), kind: "handoff", at: now(), text: redact(plain), ...placeOf(project), leftAfter };
}

/** Oldest first. */
export function pendingHandoffs(home: Home, place: Place): Handoff[] {
  return listRecords<Handoff>(home, place, "handoff");
}

/** Oldest first. */
export function archivedHandoffs(home: Home, place: Place): Handoff[] {
  return listArchived<Handoff>(home, "handoffs", place);
}

export function handoffWithId(pending: Handoff[], id: string): Handoff {
  const handoff = pending.find((each) => each.id === id);
  if (!handoff) throw new UsageError(`No handoff ${id} is pending here. rouse handoff --list shows the ids.`);
  return handoff;
}

export function archiveHandoff(home: Home, handoff: Handoff, takenUpBy?: string): void {
  const archived: Handoff = { ...handoff, takenUpBy };
  archive(home, "handoffs", archived);
  retireRecord(home, handoff);
}
