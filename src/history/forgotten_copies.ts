// Tells which of the turns that a fork begins with are copies of forgotten ones. A copy is forgotten if its original is,
// so the question is where and when that was said.
import type { Entry, PlaceEntry, Position } from "../core/entry.ts";
import type { Home } from "../state/home.ts";
import { conversationKey } from "../state/marks.ts";
import type { Conversation } from "./conversation.ts";
import { loadForgottenPrompts, markOf, recoverPrompts } from "./forgotten_prompts.ts";
import type { Bookmark } from "./read.ts";
import { loadThread } from "./thread.ts";
import { forgottenAt, forgottenSessions } from "./tombstones.ts";

/** A host writes a copy in one go, so a longer pause ends it. */
const COPYING_PAUSE_MS = 1_000;

/** Give it a transcript's entries in order. It is true for those in the forgotten turns that the transcript begins with. */
export async function copyDetector(
  home: Home,
  own: Conversation & Bookmark,
): Promise<(entry: Entry, position: Position) => boolean> {
  const recovered = own.cursor ? [] : await recoverPrompts(home, own);
  let state: "opening" | "in copy" | "past" = "past";
  let forgotten: ReturnType<typeof loadForgottenPrompts> | undefined;
  const origin = new Origin(home, own);

  // A copy keeps its time or its transcript names its parent: the same words typed again are no copy.
  const isMarked = (entry: Entry) => {
    forgotten ??= [...loadForgottenPrompts(home), ...recovered];
    const [at, text] = forgotten.length > 0 ? markOf(entry)! : [];
    return forgotten.some(({ session, prompts }) =>
      prompts.some((mark) => mark[1] === text && ((at && mark[0] === at) || origin.mayCopy(session)))
    );
  };

  return (entry, { file }) => {
    if (entry.kind === "restart") state = "opening";
    if (state === "past") return false;
    origin.follow(entry, file);
    if (entry.kind === "prompt" || entry.kind === "summary") {
      const isParentsSummary = entry.kind === "summary" && state === "opening";
      const isCopy = origin.isErased(entry, file) || isMarked(entry) ||
        (isParentsSummary && mayQuoteForgotten(home, own, entry.session));
      state = isCopy ? "in copy" : "past";
    }
    return state === "in copy";
  };
}

// A summary may be newer than the erasure and still hold its words. Only a parent that lost none rules that out.
function mayQuoteForgotten(home: Home, own: Conversation & Bookmark, session: string | undefined): boolean {
  if (own.forgottenAt === undefined && forgottenSessions(home, own.host).length === 0) return false;
  const parent = session ? loadThread(home, conversationKey(own.host, session)) : undefined;
  return !parent?.cursor || parent.hasForgottenPart === true;
}

/** What a fork's transcript says of its parents. It leads to their files, or holds their records with new times. */
class Origin {
  readonly #parents = new Set<string>();
  #conversation?: PlaceEntry;
  #hasBase = false;
  /** What the parent's file holds up to this time is erased. */
  #baseErasedAt = -1;
  /** The same for the copied records, by the times of their originals. */
  #copyErasedAt = -1;
  #turnBeganAt?: number;
  #lastAt?: number;
  #hasPaused = false;

  constructor(private readonly home: Home, private readonly own: Conversation & Bookmark) {}

  follow(entry: Entry, file: string | undefined): void {
    this.#hasPaused ||= (entry.at ?? 0) - (this.#lastAt ?? Infinity) > COPYING_PAUSE_MS;
    this.#lastAt = entry.at;
    if (entry.kind !== "place") return;
    const { session, forkedFrom, beganAt, cwd } = entry;
    if (forkedFrom) this.#parents.add(forkedFrom);
    if (!session) this.#turnBeganAt = beganAt ?? this.#turnBeganAt;
    if (!session || session === this.#conversation?.session) return;
    const child = this.#conversation;
    this.#conversation = entry;
    if (!child) return;
    const conversation = conversationKey(this.own.host, session);
    const erasedAt = Math.max(forgottenAt(this.home, { conversation, folder: cwd }) ?? -1, this.own.forgottenAt ?? -1);
    if (file) [this.#hasBase, this.#baseErasedAt] = [true, erasedAt];
    // What was said after the fork is not the parent's.
    else this.#copyErasedAt = Math.max(this.#copyErasedAt, Math.min(erasedAt, child.beganAt ?? -1));
  }

  mayCopy(session: string): boolean {
    return !this.#hasBase && this.#parents.has(session);
  }

  isErased({ at = Infinity }: Entry, file: string | undefined): boolean {
    if (file) return at <= this.#baseErasedAt;
    // A copied turn without a date may be as old as the first parent.
    const saidAt = this.#turnBeganAt ?? (this.#hasPaused ? at : this.#conversation?.beganAt ?? at);
    return saidAt <= this.#copyErasedAt;
  }
}
