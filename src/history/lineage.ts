// What a conversation inherits from the one before it. No transcript can rebuild this, so it has a write-once file.
import { join } from "../platform/path.ts";
import type { Home } from "../state/home.ts";
import { placeOf } from "../state/project.ts";
import { save, saveOnce } from "../state/store.ts";
import type { Conversation } from "./conversation.ts";
import { continues } from "./fold/continuation.ts";
import { applyEntry } from "./fold/fold.ts";
import { merge, stamped } from "./fold/inherit.ts";
import type { Fold } from "./fold/types.ts";
import { type Note, notesOf } from "./notes.ts";
import { loadThread, loadWithFold, type Thread } from "./thread.ts";

/** A conversation together with the earlier ones whose work it carries on. */
export interface Work {
  fold: Fold;
  /** The conversations that it continues, oldest first. */
  lineage: string[];
  notes: Note[];
  /** Without git: the deepest folder among them, so that work does not pass through a folder above to a sibling. */
  folder?: string;
}

interface Inheritance extends Omit<Work, "notes"> {
  conversation: string;
  repository: string;
  /** Set for a fork or a resumed thread, which is carried on whatever is said next. */
  certain?: boolean;
}

const LINEAGE_LIMIT = 200;

function inheritanceFile(home: Home, conversation: string): string {
  return join(home.state, "inherited", `${conversation}.json`);
}

/** `work` is that of the conversation `from`. */
function inheritanceOf(heir: Conversation, from: string, work: Omit<Work, "notes"> & Partial<Work>): Inheritance {
  const { conversation, repository } = heir;
  const authors = new Set(work.notes?.map((note) => note.conversation));
  const lineage = [...work.lineage, from].filter((each, at, all) =>
    at >= all.length - LINEAGE_LIMIT || authors.has(each)
  );
  return { conversation, repository, folder: work.folder, lineage, fold: stamped(work.fold, from) };
}

/** Copies the work that a conversation was shown. Its start is spared that, and an empty one never needs it. */
export function inheritWhatWasShown(home: Home, thread: Thread): void {
  const inheritance = shownTo(home, thread);
  if (inheritance) saveOnce(inheritanceFile(home, thread.conversation), inheritance);
  delete thread.shown;
}

function shownTo(home: Home, heir: Thread): Inheritance | undefined {
  const source = heir.shown && loadThread(home, heir.shown.conversation);
  if (!source) return undefined;
  const turns = source.fold.turns.filter(({ number }) => number <= heir.shown!.turns);
  const pendingReply = turns.length === source.fold.turns.length ? source.pendingReply : undefined;
  const asShown = { ...source, pendingReply, shown: undefined, fold: { ...source.fold, turns } };
  return inheritanceOf(heir, source.conversation, workOf(home, asShown));
}

/** A fork whose transcript has its parent's turns, up to the fork, inherits only what that parent had inherited. */
export function inheritFromParent(home: Home, fork: Thread, parent: Thread): void {
  const { fold, ...earlier } = carriedOn(home, parent);
  const isRead = fork.fold.hasParentsTurns || fork.fold.turns.length > 0;
  const turns = fold.turns.filter(({ conversation }) => conversation !== undefined || !isRead);
  const work = { ...earlier, fold: { ...fold, turns, summary: undefined } };
  saveOnce(inheritanceFile(home, fork.conversation), {
    ...inheritanceOf(fork, parent.conversation, work),
    certain: true,
  });
}

/** For `rouse resume`, which overrules what a conversation was shown at its start. */
export function inheritByChoice(home: Home, heir: Conversation, from: string, work: Work): void {
  save(inheritanceFile(home, heir.conversation), { ...inheritanceOf(heir, from, work), certain: true });
}

export function workOf(home: Home, thread: Thread): Work {
  const work = carriedOn(home, thread);
  const place = { ...placeOf(thread), folder: work.folder };
  return { ...work, notes: notesOf(home, place, [...work.lineage, thread.conversation], work.fold.startedAt) };
}

/** The work without its notes. */
export function carriedOn(home: Home, thread: Thread): Omit<Work, "notes"> {
  const own = withPendingReply(thread);
  const earlier = loadWithFold<Inheritance>(inheritanceFile(home, thread.conversation)) ?? shownTo(home, thread);
  const inherits = earlier !== undefined && (earlier.certain || continues(own, earlier.fold));
  if (!inherits) return { fold: own, lineage: [], folder: thread.folder };
  const folder = (earlier.folder?.length ?? 0) > (thread.folder?.length ?? 0) ? earlier.folder : thread.folder;
  return { fold: merge(earlier.fold, own), lineage: earlier.lineage, folder };
}

function withPendingReply({ fold, pendingReply, bytes }: Thread): Fold {
  if (!pendingReply) return fold;
  const copy = { ...fold, turns: [...fold.turns.slice(0, -1), ...JSON.parse(JSON.stringify(fold.turns.slice(-1)))] };
  applyEntry(copy, { kind: "reply", text: pendingReply }, { offset: bytes });
  return copy;
}
