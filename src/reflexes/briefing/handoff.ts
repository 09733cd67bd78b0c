// Leaving a message for the next conversation in a worktree. It needs no access beyond Rouse's own files.
import { UsageError } from "../../platform/errors.ts";
import { now, randomId } from "../../platform/system.ts";
import { messageOf, printable } from "../../platform/text.ts";
import type { Home } from "../../state/home.ts";
import type { Project } from "../../state/project.ts";
import { keepRecord, type StoredRecord } from "../../state/records.ts";
import { redact } from "../../state/redact.ts";

export interface LeftHandoff {
  record: StoredRecord;
  /** Why it could not be written, as in a sandbox. Then only `recordLine(record)` in a transcript can save it. */
  unsaved?: string;
}

/** Small enough that the printed record survives the hosts' cuts of a command's output. */
export const HANDOFF_LIMIT = 16_000;

/** Throws a UsageError for a text that is empty or too long. */
export function leaveHandoff(home: Home, { worktree, repository }: Project, message: string): LeftHandoff {
  const plain = printable(message.replace(/\r\n?/g, "\n")).trim();
  if (!plain) {
    throw new UsageError('The handoff is empty. Give its text, as in rouse handoff "Next: run the migration".');
  }
  if (plain.length > HANDOFF_LIMIT) {
    throw new UsageError(
      `The handoff is over ${HANDOFF_LIMIT} characters, so nothing was saved. Put the details in a file and name it.`,
    );
  }
  const record: StoredRecord = {
    id: randomId(),
    kind: "handoff",
    at: now(),
    text: redact(plain),
    worktree,
    repository,
  };
  try {
    keepRecord(home, record);
    return { record };
  } catch (error) {
    return { record, unsaved: messageOf(error) };
  }
}
