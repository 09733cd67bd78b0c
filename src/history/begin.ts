import { factsOf } from "../platform/files.ts";
import { readHead } from "../platform/git.ts";
import { now } from "../platform/system.ts";
import type { Home } from "../state/home.ts";
import type { Project } from "../state/project.ts";
import { saveCard } from "./cards.ts";
import { conversationOf } from "./conversation.ts";
import { discardPrepared } from "./prepared.ts";
import { loadThread, newThread, saveThread, type Thread } from "./thread.ts";
import { forgottenAt } from "./tombstones.ts";

const LARGEST_PREAMBLE = 128 << 10;

/** Records a new conversation without reading its transcript, so that it is found even if it crashes in its first turn. */
export function beginThread(home: Home, own: Omit<Thread, "fold" | "bytes">, { checkout }: Project): void {
  if (!own.transcript) return;
  const stored = loadThread(home, own.conversation);
  // A host may announce a start late, or twice.
  if (stored) {
    discardPrepared(home, own.conversation);
    return saveThread(home, { ...stored, shown: stored.shown ?? own.shown });
  }
  const seen = { at: now(), ...(checkout && readHead(checkout)) };
  saveThread(home, { ...newThread(own), ...own, seen, forgottenAt: forgottenAt(home, own) });
  // What a host writes before the start is no work, so the next start need not read it.
  const written = factsOf(own.transcript)?.size ?? 0;
  const empty = { cursor: written < LARGEST_PREAMBLE ? written : 0, startedAt: 0, turns: 0, work: false, files: [] };
  saveCard(home, { ...conversationOf(own), ...empty, at: seen.at, branch: seen.branch });
}
