// A conversation's fold with its cursor. On disk it is only a cache: any process may rebuild or overwrite it.
import { listFolder } from "../platform/files.ts";
import type { JsonObject } from "../platform/json.ts";
import { join } from "../platform/path.ts";
import type { Home } from "../state/home.ts";
import { load, save } from "../state/store.ts";
import { emptyFold, type Fold } from "./fold/fold.ts";

export interface Identity {
  /** From `conversationKey`. */
  conversation: string;
  host: string;
  session: string;
  /** The host's file, or Rouse's own journal for a host that keeps none. */
  transcript?: string;
  worktree: string;
  repository: string;
}

export interface Thread extends Identity {
  /** Bytes of the transcript that are folded. */
  cursor: number;
  /** Of the bytes before the cursor, to notice a transcript that was rewritten. */
  seal?: string;
  memo: JsonObject;
  /** Set while the conversation is outside the project, where nothing is folded. */
  outside?: boolean;
  /** Entries up to this time were erased by `rouse forget`. */
  forgottenAt?: number;
  /** Set on a view that skipped the middle of a long transcript. Such a thread is never saved. */
  partial?: boolean;
  /** The repository as the conversation last saw it. */
  seen?: { at: number; branch?: string; commit?: string };
  /** A reply that the host announced and has not yet written to the transcript. */
  pendingReply?: string;
  fold: Fold;
}

export function newThread({ conversation, host, session, transcript, worktree, repository }: Identity): Thread {
  return { conversation, host, session, transcript, worktree, repository, cursor: 0, memo: {}, fold: emptyFold() };
}

function threadsFolder(home: Home): string {
  return join(home.state, "threads");
}

export function threadFile(home: Home, conversation: string): string {
  return join(threadsFolder(home), `${conversation}.json`);
}

export function loadThread(home: Home, conversation: string): Thread | undefined {
  const thread = load<Thread>(threadFile(home, conversation));
  const fold = readFold(thread?.fold);
  return thread && fold && thread.cursor >= 0 && thread.memo && typeof thread.worktree === "string"
    ? { ...thread, fold }
    : undefined;
}

export function saveThread(home: Home, thread: Thread): void {
  if (!thread.partial) save(threadFile(home, thread.conversation), thread);
}

export function storedConversations(home: Home): string[] {
  return listFolder(threadsFolder(home)).filter((name) => name.endsWith(".json")).map((name) => name.slice(0, -5));
}

export function branchOf(thread: Thread): string | undefined {
  return thread.seen?.branch ?? thread.fold.branch;
}

/** A stored fold with defaults for the fields that a later release added. Undefined when it is damaged. */
export function readFold(stored: Fold | undefined): Fold | undefined {
  const empty = emptyFold();
  const fold = { ...empty, ...stored };
  const hasItsType = (key: string) =>
    (fold[key as keyof Fold] as object)?.constructor === empty[key as keyof Fold]!.constructor;
  return stored?.passages && Object.keys(empty).every(hasItsType) ? fold : undefined;
}
