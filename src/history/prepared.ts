// A conversation's work, stored ready to print by a hook that blocks nobody. It is a cache, and counts only while the
// transcript has gained nothing but the host's bookkeeping.
import { remove, stampOf } from "../platform/files.ts";
import { join } from "../platform/path.ts";
import { VERSION } from "../platform/version.ts";
import type { Home } from "../state/home.ts";
import { load, save } from "../state/store.ts";
import type { Outline } from "./render.ts";
import type { Thread } from "./thread.ts";
import { forgottenAt } from "./tombstones.ts";

export interface Prepared extends Omit<Thread, "fold"> {
  /** What it was made by, for and from. */
  version: string;
  budget: number;
  stamp: string;
  /** Of the conversation itself, and of the work with all that it inherited. */
  turns: number;
  hasTurns: boolean;
  startedAt: number;
  lastAt: number;
  lineage: string[];
  /** The branch that the transcript names last. */
  branch?: string;
  /** Those in which the task in hand has edited files, the most recent first. */
  editedFolders: string[];
  outline: Outline;
  /** For a new conversation, where the host has left a summary. */
  withSummary?: Outline;
}

function preparedFile(home: Home, conversation: string): string {
  return join(home.state, "prepared", `${conversation}.json`);
}

export function savePrepared(home: Home, prepared: Prepared): void {
  save(preparedFile(home, prepared.conversation), prepared);
}

export function discardPrepared(home: Home, conversation: string): void {
  remove(preparedFile(home, conversation));
}

/** Show it only if `isCurrent`. */
export function loadPrepared(
  home: Home,
  { conversation, transcript }: Pick<Thread, "conversation" | "transcript">,
  budget: number,
): Prepared | undefined {
  const prepared = load<Prepared>(preparedFile(home, conversation));
  const fits = prepared?.version === VERSION && prepared.budget === budget && prepared.transcript === transcript;
  return fits && Array.isArray(prepared.outline?.messages) && prepared.forgottenAt === forgottenAt(home, prepared)
    ? prepared
    : undefined;
}

export function isUntouched({ transcript, stamp }: Prepared): boolean {
  return stampOf(transcript!) === stamp;
}

/** Needs read access to the transcript. */
export async function isCurrent(prepared: Prepared): Promise<boolean> {
  if (isUntouched(prepared)) return true;
  const { readEntries } = await import("./read.ts");
  let hasNews = false;
  const bookmark = { ...prepared, cursor: JSON.parse(JSON.stringify(prepared.cursor ?? {})) };
  await readEntries(prepared, bookmark, (entry) => {
    hasNews = !(entry.kind === "compaction" ||
      (entry.kind === "place" && (entry.branch ?? prepared.branch) === prepared.branch));
    return hasNews ? "stop" : undefined;
  }, { limit: 1 << 20 });
  return !hasNews && !bookmark.partial;
}
