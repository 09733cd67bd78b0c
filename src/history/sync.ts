// Brings a conversation's stored thread, card and records up to date with its transcript.
import type { Entry } from "../core/entry.ts";
import { exists } from "../platform/files.ts";
import { readHead } from "../platform/git.ts";
import { isWithin } from "../platform/path.ts";
import { MINUTE, now } from "../platform/system.ts";
import type { Home } from "../state/home.ts";
import { Marks } from "../state/marks.ts";
import type { Project } from "../state/project.ts";
import { swallow } from "../state/swallow.ts";
import { cardOf } from "./card_of.ts";
import { saveCard } from "./cards.ts";
import type { Conversation } from "./conversation.ts";
import { applyEntry, replyText } from "./fold/fold.ts";
import { editedFiles } from "./fold/views.ts";
import { copyDetector } from "./forgotten_copies.ts";
import { recoverPrompts, saveForgottenPrompts } from "./forgotten_prompts.ts";
import { isJournal } from "./journal.ts";
import { inheritWhatWasShown } from "./lineage.ts";
import type { Link } from "./links.ts";
import { type EntryOptions, HOOK_LIMIT, readEntries } from "./read.ts";
import { mayHoldRecords } from "./record_line.ts";
import { loadThread, newThread, saveThread, type Thread } from "./thread.ts";
import { forgottenAt } from "./tombstones.ts";

export interface SyncOptions {
  /** See `ReadOptions`. What is left over goes to the worker, so the caller must have kept `run`. */
  limit?: number;
  /** False when the transcript is out of this process's reach: then the stored thread has to do. */
  readable?: boolean;
  /** Those through which a host or the user reaches the project. */
  links?: Link[];
  /** Set by the conversation's own hook, which sees the repository as the agent does. */
  live?: { project: Project; reply?: string };
}

export const FOLDING_MARK = "folding";
const FOLDING_PATIENCE = 2 * MINUTE;

export async function syncThread(home: Home, conversation: Conversation, options: SyncOptions = {}): Promise<Thread> {
  const { limit, readable = true, links = [], live } = options;
  const thread = currentThread(home, conversation);
  const erasedAt = forgottenAt(home, thread);
  if (links.length > 0) thread.links = links;
  // A later reader of this fork may not reach its parent's transcript.
  for (const each of live && !thread.cursor ? await recoverPrompts(home, thread) : []) {
    await swallow(home, "forget", () => saveForgottenPrompts(home, each));
  }
  const belongs = isInside([conversation.worktree, thread.worktree, live?.project.root ?? thread.worktree]);
  const recordCalls: { command: string; output: string }[] = [];
  const wasAt = thread.cursor ? -Infinity : thread.fold.lastAt;
  let wasActive = false;
  const advanced = (readable || isJournal(thread.transcript)) &&
    await advance(home, thread, { limit, belongs }, (entry) => {
      wasActive ||= !["place", "compaction", "summary", "restart"].includes(entry.kind) &&
        (entry.at ?? Infinity) > wasAt;
      if (entry.kind === "command" && mayHoldRecords(entry.command, entry.output)) recordCalls.push(entry);
    });
  // Reading can take long, and `rouse forget` may have run meanwhile.
  if (forgottenAt(home, thread) !== erasedAt) return currentThread(home, conversation);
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

/** The thread as `syncThread` would make it, but in memory, so that parallel processes all see the same. */
export async function peekThread(home: Home, conversation: Conversation, root: string, links: Link[]): Promise<Thread> {
  const thread = currentThread(home, conversation);
  if (links.length > 0) thread.links = links;
  await advance(home, thread, { limit: HOOK_LIMIT, belongs: isInside([conversation.worktree, thread.worktree, root]) });
  return thread;
}

function isInside(folders: string[]): (cwd: string) => boolean {
  return (cwd) => folders.some((folder) => isWithin(folder, cwd));
}

/** Folds what the transcript has gained, in memory. Whether anything changed. */
export async function advance(
  home: Home,
  thread: Thread,
  options: EntryOptions = {},
  observe?: (entry: Entry) => void,
): Promise<boolean> {
  return readEntries(thread, thread, (entry, position) => {
    if (entry.kind === "reply" || entry.kind === "prompt") thread.pendingReply = undefined;
    applyEntry(thread.fold, entry, position);
    observe?.(entry);
  }, { ...options, isForgottenCopy: await copyDetector(home, thread) });
}

/** The stored thread, or an empty one if there is none or a part of the conversation has been forgotten since. */
export function threadFrom(stored: Thread | undefined, conversation: Conversation, erasedAt?: number): Thread {
  return stored && stored.forgottenAt === erasedAt ? stored : { ...newThread(conversation), forgottenAt: erasedAt };
}

function currentThread(home: Home, conversation: Conversation): Thread {
  const stored = loadThread(home, conversation.conversation);
  const thread = threadFrom(stored, conversation, forgottenAt(home, stored ?? conversation));
  // A host may name a file that it never writes, as after a change of folder.
  const [named, known] = [conversation.transcript, stored?.transcript];
  thread.folder = stored?.folder ?? (conversation.folder && (stored?.fold.cwd ?? conversation.folder));
  thread.transcript = named && (named === known || !known || exists(named) || !exists(known)) ? named : known;
  return thread;
}

async function store(home: Home, thread: Thread): Promise<void> {
  if (thread.shown && thread.fold.turns.length > 0) inheritWhatWasShown(home, thread);
  saveThread(home, thread);
  saveCard(home, cardOf(home, thread));
  if (!thread.partial) return;
  const marks = new Marks(home, thread.conversation);
  if (Math.abs(now() - (marks.get<{ at: number }>(FOLDING_MARK)?.at ?? 0)) < FOLDING_PATIENCE) return;
  marks.set(FOLDING_MARK, { at: now() });
  (await import("../state/jobs.ts")).startJob(home, "fold", thread.repository, thread.conversation);
}

// A conversation keeps its worktree wherever its shell wanders, until it edits in another of the same repository.
function followIntoWorktree(thread: Thread, { worktree, repository }: Project): void {
  const edited = editedFiles(thread.fold).at(-1)?.path;
  if (!edited || repository !== thread.repository || !isWithin(worktree, edited)) return;
  if (!isWithin(thread.worktree, edited) || worktree.length > thread.worktree.length) thread.worktree = worktree;
}

// A host may announce a reply before it has written it to the transcript.
function holdReply(thread: Thread, reply: string): void {
  const text = replyText(reply);
  const turn = thread.fold.turns.at(-1);
  const written = turn?.isClosed ? turn.replies.at(-1)!.text.slice(0, 80).split("\n", 1)[0]!.trim() : undefined;
  thread.pendingReply = written !== undefined && text.includes(written) ? undefined : text;
}
