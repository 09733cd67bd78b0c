// What a conversation inherits from the one before it. No transcript can rebuild this, so it has a write-once file.
import { join } from "../platform/path.ts";
import type { Home } from "../state/home.ts";
import { load, saveOnce } from "../state/store.ts";
import { applyEntry, type Fold } from "./fold/fold.ts";
import { type Note, notesOf } from "./notes.ts";
import { continues } from "./fold/continuation.ts";
import { bequeath, merge } from "./fold/merge.ts";
import { type Identity, readFold, type Thread } from "./thread.ts";

export { type Note, NOTE_KINDS } from "./notes.ts";

/** A conversation together with the earlier ones whose work it carries on. */
export interface Work {
  fold: Fold;
  /** The conversations that it continues, oldest first. */
  lineage: string[];
  notes: Note[];
}

export interface Inheritance {
  conversation: string;
  repository: string;
  lineage: string[];
  /** Set for a fork, which carries on its parent whatever it says next. */
  certain?: boolean;
  fold: Fold;
}

const LINEAGE_LIMIT = 200;

function inheritanceFile(home: Home, conversation: string): string {
  return join(home.state, "inherited", `${conversation}.json`);
}

export function inherit(
  home: Home,
  { conversation, repository }: Identity,
  from: Thread,
  work: Work,
  certain?: boolean,
): void {
  const lineage = [...work.lineage, from.conversation].slice(-LINEAGE_LIMIT);
  const inheritance: Inheritance = {
    conversation,
    repository,
    lineage,
    certain,
    fold: bequeath(work.fold, from.conversation),
  };
  saveOnce(inheritanceFile(home, conversation), inheritance);
}

export function workOf(home: Home, thread: Thread): Work {
  const own = withPendingReply(thread);
  const stored = load<Inheritance>(inheritanceFile(home, thread.conversation));
  const earlier = readFold(stored?.fold);
  const inherits = earlier !== undefined && (stored!.certain || continues(own, earlier));
  const [fold, lineage] = inherits ? [merge(earlier, own), stored!.lineage] : [own, []];
  return { fold, lineage, notes: notesOf(home, thread, [...lineage, thread.conversation], fold.startedAt) };
}

function withPendingReply({ fold, pendingReply, cursor }: Thread): Fold {
  if (!pendingReply) return fold;
  const copy: Fold = JSON.parse(JSON.stringify(fold));
  applyEntry(copy, { kind: "reply", text: pendingReply }, cursor);
  return copy;
}
