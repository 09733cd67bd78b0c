// Cheap questions about the log of replies, answered from the file's time without loading log.ts.
import { type Card, cardFile } from "../../history/cards.ts";
import { exists, factsOf } from "../../platform/files.ts";
import { join } from "../../platform/path.ts";
import { type Home, logFolder } from "../../state/home.ts";
import { load } from "../../state/store.ts";

export const LOG = "voice";
const FILE_TIME_LAG_MS = 10;

export function hasReplies(home: Home): boolean {
  return exists(join(logFolder(home), `${LOG}.jsonl`));
}

/** A headless host exits without waiting for its last reply hook. The thread has that reply. */
export async function unloggedReply(
  home: Home,
  from: { repository: string; conversation: string },
): Promise<string | undefined> {
  const loggedAt = (factsOf(join(logFolder(home), `${LOG}.jsonl`))?.modified ?? 0) + FILE_TIME_LAG_MS;
  if ((load<Card>(cardFile(home, from))?.at ?? 0) <= loggedAt) return undefined;
  const thread = (await import("../../history/thread.ts")).loadThread(home, from.conversation);
  const reply = thread?.fold.turns.at(-1)?.replies.at(-1);
  return reply && reply.at > loggedAt ? reply.text : undefined;
}
