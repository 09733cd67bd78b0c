// Brings a conversation's stored thread, card and records up to date with its transcript.
import { swallow } from "../state/swallow.ts";
import { HOSTS } from "../hosts/table.ts";
import { readHead } from "../platform/git.ts";
import { isWithin, shortenWithin } from "../platform/path.ts";
import { expandHome, MINUTE, now } from "../platform/system.ts";
import { clip, oneLine, printable } from "../platform/text.ts";
import { Marks } from "../state/marks.ts";
import type { Home } from "../state/home.ts";
import type { Project } from "../state/project.ts";
import { redact } from "../state/redact.ts";
import { advance, type Reader } from "./advance.ts";
import { type Card, saveCard } from "./cards.ts";
import { settled } from "./fold/fold.ts";
import { goalsOf, holdsWork } from "./fold/goal.ts";
import { mayHoldRecords } from "./record_line.ts";
import { isJournal, journalReader } from "./journal.ts";
import { branchOf, type Identity, loadThread, newThread, saveThread, type Thread } from "./thread.ts";
import { forgottenAt } from "./tombstones.ts";

export interface SyncOptions {
  /** See `AdvanceOptions`. What is left over goes to the worker, so the caller must have kept `run`. */
  limit?: number;
  /** False when the transcript is out of this process's reach: then the stored thread has to do. */
  readable?: boolean;
  /** A working directory known to be the project's, though it may be spelled through a link. */
  startedIn?: string;
  /** Set by the conversation's own hook, which sees the repository as the agent does. */
  live?: { project: Project; cwd: string; reply?: string };
}

export const FOLDING_MARK = "folding";
const FOLDING_PATIENCE = 2 * MINUTE;
const PENDING_REPLY_LIMIT = 4_000;
const CARD_FILES = 12;

export async function readerFor(
  { host, transcript }: Pick<Identity, "host" | "transcript">,
): Promise<Reader | undefined> {
  if (isJournal(transcript)) return journalReader;
  return (await HOSTS.find(({ name }) => name === host)?.transcripts?.())?.transcripts;
}

export async function syncThread(home: Home, identity: Identity, options: SyncOptions = {}): Promise<Thread> {
  const { limit, readable = true, live, startedIn = live?.cwd } = options;
  const thread = currentThread(home, identity);
  const reader = readable || isJournal(thread.transcript) ? await readerFor(thread) : undefined;
  const folders = [identity.worktree, thread.worktree, expandHome(live?.project.entry.root ?? thread.worktree)];
  const recordCalls: { command: string; output: string }[] = [];
  let wasActive = false;
  const advanced = reader !== undefined && advance(thread, reader, {
    limit,
    belongs: (cwd) => cwd === startedIn || folders.some((folder) => isWithin(folder, cwd)),
    observe(entry) {
      wasActive ||= entry.kind !== "place" && entry.kind !== "compaction";
      if (entry.kind === "reply" || entry.kind === "prompt") thread.pendingReply = undefined;
      if (entry.kind === "command" && mayHoldRecords(entry.command, entry.output)) recordCalls.push(entry);
    },
  });
  for (const { command, output } of recordCalls) {
    (await import("./printed_records.ts")).keepPrintedRecords(home, thread, command, output);
  }
  if (live && wasActive) followIntoWorktree(thread, live.project);
  // Only after activity: what changed while the conversation lay idle was someone else's doing.
  const looksAround = live?.project.worktree === thread.worktree && (wasActive || !thread.seen);
  if (looksAround) thread.seen = { at: now(), ...(live.project.checkout && readHead(live.project.checkout)) };
  if (live?.reply && thread.transcript && !thread.outside) holdReply(thread, live.reply);
  const isNews = advanced || looksAround || thread.pendingReply !== undefined;
  if (isNews && thread.transcript && !thread.fold.subagent) await swallow(home, "thread", () => store(home, thread));
  return thread;
}

async function store(home: Home, thread: Thread): Promise<void> {
  saveThread(home, thread);
  saveCard(home, cardOf(thread));
  if (!thread.partial) return;
  const marks = new Marks(home, thread.conversation);
  if (Math.abs(now() - (marks.get<{ at: number }>(FOLDING_MARK)?.at ?? 0)) < FOLDING_PATIENCE) return;
  marks.set(FOLDING_MARK, { at: now() });
  (await import("../state/jobs.ts")).startJob(home, "fold", thread.repository, thread.conversation);
}

// A conversation keeps its worktree wherever its shell wanders, until it edits in another of the same repository.
function followIntoWorktree(thread: Thread, { worktree, repository }: Project): void {
  const edited = thread.fold.files.at(-1)?.path;
  if (!edited || repository !== thread.repository || !isWithin(worktree, edited)) return;
  if (!isWithin(thread.worktree, edited) || worktree.length > thread.worktree.length) thread.worktree = worktree;
}

// A host may announce a reply before it has written it to the transcript.
function holdReply(thread: Thread, reply: string): void {
  const text = redact(printable(reply));
  const written = thread.fold.lastReply?.text.slice(0, 80).replace(/…$/, "");
  const isWritten = written !== undefined && thread.fold.turn?.replied && oneLine(text).includes(written);
  thread.pendingReply = isWritten ? undefined : clip(text, PENDING_REPLY_LIMIT);
}

export function cardOf(thread: Thread): Card {
  const { conversation, host, session, transcript, worktree, repository, cursor, fold } = thread;
  // Once there is a goal, the open turn can wait: closing it is most of the cost of a card.
  const goal = goalsOf(fold.files.length > 0 && fold.requests.length > 3 ? fold : settled(fold)).at(-1)?.text;
  return {
    ...{ conversation, host, session, transcript, worktree, repository, cursor },
    at: fold.lastAt || (thread.seen?.at ?? 0),
    startedAt: fold.startedAt,
    turns: fold.turns,
    work: holdsWork(fold),
    branch: branchOf(thread),
    goal,
    files: fold.files.slice(-CARD_FILES).map(({ path }) => shortenWithin(worktree, path)),
  };
}

function currentThread(home: Home, identity: Identity): Thread {
  const stored = loadThread(home, identity.conversation);
  const erasedAt = forgottenAt(home, stored ?? identity);
  const thread = stored && stored.forgottenAt === erasedAt ? stored : { ...newThread(identity), forgottenAt: erasedAt };
  thread.transcript = identity.transcript ?? thread.transcript;
  return thread;
}
