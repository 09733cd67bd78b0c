// Whether what a conversation did after it got a handoff is the work that the handoff is about.
import type { Card } from "../../history/cards.ts";
import { editedFiles } from "../../history/fold/views.ts";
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
  const paths = editedFiles(thread.fold).map(({ path }) => path);
  return ({ id, text, conversation, leftAfter }) => {
    const since = thread.fold.turns.filter(({ number }) => number > delivered[id]!);
    if (!since.some(({ toolCalls }) => toolCalls > 0)) return false;
    if (since.every(({ prompt }) => topicWords(prompt).size === 0)) return true; // A bare "go on".
    const isAbout = (subject: string) => since.some(({ prompt }) => isSameSubject(subject, prompt));
    // Inheriting a thread by mistake costs little, but archiving a handoff loses it, so that alone is not enough.
    const carriesOn = (earlier: string | undefined) => {
      const fold = earlier && work.includes(earlier) ? loadThread(home, earlier)?.fold : undefined;
      if (!fold) return false;
      return fold.turns.some(({ prompt }) => isAbout(prompt)) ||
        editedFiles(fold).some(({ path }) => paths.includes(path));
    };
    return isAbout(text) || carriesOn(conversation) || carriesOn(leftAfter);
  };
}
