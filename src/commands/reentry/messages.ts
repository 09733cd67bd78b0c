// The digest ranks single sentences. A reader wants those of one message together.
import type { Ranked } from "../../history/fold/digest.ts";
import type { Source } from "../../core/entry.ts";
import { isAgents, joinSentences, type Passage } from "../../history/fold/passages.ts";
import type { Claim } from "./claim.ts";
import type { Evidence } from "./evidence.ts";

const GIST_LENGTH = 200;

export function messageKey({ conversation, offset }: Source): string {
  return `${conversation}:${offset}`;
}

/** One claim for each message, which weighs as much as its weightiest sentence. */
export function byMessage({ passages, sourceOf }: Evidence, sentences: Ranked[]): Claim[] {
  const wanted = new Set(sentences.map((sentence) => messageKey(sentence) + sentence.text));
  const messages = new Map<string, Passage[]>();
  for (const passage of passages) {
    const key = messageKey(passage);
    if (wanted.has(key + passage.text)) messages.set(key, [...messages.get(key) ?? [], passage]);
  }
  return [...messages.values()].map((message) => ({
    text: joinSentences(message),
    gist: gistOf(message),
    source: sourceOf(message[0]!),
    weight: Math.max(...message.map(({ weight }) => weight)),
  }));
}

/** In sentences, without the code and the markup between them. */
export function lastReplyClaim({ digest: { lastReply }, passages, sourceOf }: Evidence): Claim | undefined {
  if (!lastReply) return undefined;
  const message = passages.filter((passage) => isAgents(passage) && messageKey(passage) === messageKey(lastReply));
  const claim = { label: "Last reply", text: lastReply.text, source: sourceOf(lastReply) };
  return message[0] ? { ...claim, text: joinSentences(message), gist: gistOf(message, 2 * GIST_LENGTH) } : claim;
}

// The weightiest sentence, and as many of the next as fit.
function gistOf(message: Passage[], length: number = GIST_LENGTH): string {
  const kept = new Set<Passage>();
  for (const passage of message.toSorted((a, b) => b.weight - a.weight)) {
    length -= passage.text.length;
    if (length < 0 && kept.size > 0) break;
    kept.add(passage);
  }
  return joinSentences(message.filter((passage) => kept.has(passage)));
}
