// Brings a conversation's stored thread, card and records up to date with its transcript.
import { HOSTS } from "../hosts/table.ts";
import { readHead } from "../platform/git.ts";
import { isWithin, shortenWithin } from "../platform/path.ts";
import { expandHome, now } from "../platform/system.ts";
import { clip } from "../platform/text.ts";
import type { Home } from "../state/home.ts";
import type { Project } from "../state/project.ts";
import { keepRecord, recordsIn } from "../state/records.ts";
import { redact } from "../state/redact.ts";
import { advance, type Reader } from "./advance.ts";
import { type Card, saveCard } from "./cards.ts";
import { digestOf, holdsWork } from "./digest.ts";
import type { Entry } from "./entry.ts";
import { isJournal, journalReader } from "./journal.ts";
import { branchOf, type Identity, loadThread, newThread, saveThread, type Thread } from "./thread.ts";
import { forgottenAt } from "./tombstones.ts";

export interface SyncOptions {
  /** See `AdvanceOptions`. */
  limit?: number;
  /** Set by the conversation's own hook, which knows where it is and sees the repository as the agent does. */
  live?: { project: Project; cwd: string };
}

const CARD_FILES = 12;

export async function readerFor(
  { host, transcript }: Pick<Identity, "host" | "transcript">,
): Promise<Reader | undefined> {
  if (isJournal(transcript)) return journalReader;
  return (await HOSTS.find(({ name }) => name === host)?.transcripts?.())?.transcripts;
}

export async function syncThread(home: Home, identity: Identity, { limit, live }: SyncOptions = {}): Promise<Thread> {
  const thread = currentThread(home, identity);
  const reader = await readerFor(thread);
  const folders = [identity.worktree, thread.worktree, expandHome(live?.project.entry.root ?? thread.worktree)];
  const advanced = reader !== undefined && advance(thread, reader, {
    limit,
    belongs: (cwd) => cwd === live?.cwd || folders.some((folder) => isWithin(folder, cwd)),
    observe: (entry) => keepPrintedRecords(home, thread, entry),
  });
  if (live && live.project.worktree === thread.worktree) {
    thread.seen = { at: now(), ...(live.project.checkout && readHead(live.project.checkout)) };
  }
  if ((advanced || live) && !thread.fold.subagent) {
    if (thread.cursor > 0) saveThread(home, thread);
    saveCard(home, cardOf(thread));
  }
  return thread;
}

export function cardOf(thread: Thread): Card {
  const { conversation, host, session, transcript, worktree, repository, cursor, fold } = thread;
  const goal = digestOf(fold).goal?.text;
  return {
    ...{ conversation, host, session, transcript, worktree, repository, cursor },
    at: fold.lastAt || (thread.seen?.at ?? 0),
    startedAt: fold.startedAt,
    turns: fold.turns,
    work: holdsWork(fold),
    branch: branchOf(thread),
    goal: goal && clip(goal, 200),
    files: fold.files.slice(-CARD_FILES).map(({ path }) => shortenWithin(worktree, path)),
  };
}

// A conversation keeps the worktree that it was first seen in.
function currentThread(home: Home, identity: Identity): Thread {
  const stored = loadThread(home, identity.conversation);
  const erasedAt = forgottenAt(home, stored ?? identity);
  const thread = stored && stored.forgottenAt === erasedAt ? stored : { ...newThread(identity), forgottenAt: erasedAt };
  thread.transcript = identity.transcript ?? thread.transcript;
  return thread;
}

// Only from a command that runs Rouse: a file that merely holds such a line must not become a note when it is shown.
function keepPrintedRecords(home: Home, { worktree, repository, conversation }: Thread, entry: Entry): void {
  if (entry.kind !== "command" || !/rouse[\w.'"-]{0,24} +(?:note|handoff)\b/i.test(entry.command)) return;
  for (const record of recordsIn(entry.output)) {
    keepRecord(home, { ...record, text: redact(record.text), worktree, repository, conversation });
  }
}
