// A fork begins with a copy of its parent's turns, and may not say whose they are. So `rouse forget` keeps a
// fingerprint of each prompt that it erases, by which the copies are known.
import type { Entry, Position } from "../core/entry.ts";
import { fingerprint } from "../platform/hash.ts";
import { join } from "../platform/path.ts";
import { loadFolder } from "../state/folder.ts";
import type { Home } from "../state/home.ts";
import { conversationKey } from "../state/marks.ts";
import { redact } from "../state/redact.ts";
import { save } from "../state/store.ts";
import type { Conversation } from "./conversation.ts";
import { forgottenAt, tombstonesFolder } from "./tombstones.ts";

/** The time and fingerprint of a prompt or of a host's summary, with which the fork of a compacted conversation opens. */
export type PromptMark = [at: number, fingerprint: string];

interface ForgottenPrompts {
  session: string;
  prompts: PromptMark[];
}

const COMPARED = 200;

function folderOf(home: Home): string {
  return join(tombstonesFolder(home), "prompts");
}

export function markOf(entry: Entry): PromptMark | undefined {
  if (entry.kind !== "prompt" && entry.kind !== "summary") return undefined;
  return [entry.at ?? 0, fingerprint(redact(entry.text).slice(0, COMPARED))];
}

export function saveForgottenPrompts(home: Home, { conversation, session }: Conversation, prompts: PromptMark[]): void {
  if (prompts.length > 0) save(join(folderOf(home), `${conversation}.json`), { session, prompts });
}

/**
 * Give it a transcript's entries in order. It is true for those in the forgotten turns that the transcript begins with.
 * A copy keeps its time or its transcript names its parent: the same words typed again are no copy.
 */
export function copyDetector(home: Home, host: string): (entry: Entry, position: Position) => boolean {
  let state: "opening" | "in copy" | "past" = "past";
  let forgotten: ForgottenPrompts[] | undefined;
  const parents = new Set<string>();
  let source: { session: string; erasedAt?: number } | undefined;
  return (entry, { file }) => {
    if (entry.kind === "restart") state = "opening";
    if (state === "past") return false;
    if (entry.kind === "place" && entry.forkedFrom) parents.add(entry.forkedFrom);
    // A fork that leads to its parent's own file is covered by the parent's tombstone.
    if (file && entry.kind === "place" && entry.session && entry.session !== source?.session) {
      const { session } = entry;
      source = { session, erasedAt: forgottenAt(home, { conversation: conversationKey(host, session) }) };
    }
    if (entry.kind === "prompt" || entry.kind === "summary") {
      forgotten ??= loadFolder<ForgottenPrompts>(folderOf(home));
      const [at, text] = forgotten.length > 0 ? markOf(entry)! : [];
      const isErased = file && (entry.at ?? Infinity) <= (source?.erasedAt ?? -1);
      const isCopy = isErased ||
        forgotten.some(({ session, prompts }) =>
          prompts.some((mark) => mark[1] === text && ((at && mark[0] === at) || (!source && parents.has(session))))
        );
      state = isCopy ? "in copy" : "past";
    }
    return state === "in copy";
  };
}
