// Whether what a conversation did after it got a handoff is the work that the handoff is about.
import type { Card } from "../../history/cards.ts";
import { settled } from "../../history/fold/fold.ts";
import type { Handoff } from "../../history/handoffs.ts";
import { workOf } from "../../history/lineage.ts";
import { loadThread } from "../../history/thread.ts";
import type { Home } from "../../state/home.ts";
import { isSameSubject, topicWords } from "./subject.ts";

/** Only the user's words count as the subject: an agent may mention a handoff just to say that it leaves it alone. */
export function takesUp(home: Home, card: Card, delivered: Record<string, number>): (handoff: Handoff) => boolean {
  const thread = loadThread(home, card.conversation);
  if (!thread) return () => false;
  const work = [...workOf(home, thread).lineage, card.conversation];
  const { requests } = settled(thread.fold);
  return ({ id, text, conversation, leftAfter }) => {
    const since = requests.filter(({ turn }) => turn > delivered[id]!);
    if (!since.some(({ acted }) => acted)) return false;
    if (since.every((request) => topicWords(request.text).size === 0)) return true; // A bare "go on".
    const isAbout = (subject: string) => since.some((request) => isSameSubject(subject, request.text));
    // Inheriting a thread by mistake costs little, but archiving a handoff loses it, so that alone is not enough.
    const carriesOn = (earlier: string | undefined) => {
      const fold = earlier && work.includes(earlier) ? loadThread(home, earlier)?.fold : undefined;
      if (!fold) return false;
      return settled(fold).requests.some((request) => isAbout(request.text)) ||
        fold.files.some(({ path }) => thread.fold.files.some((file) => file.path === path));
    };
    return isAbout(text) || carriesOn(conversation) || carriesOn(leftAfter);
  };
}
