// Whether what a conversation did after it got a handoff is the work that the handoff is about.
import type { Card } from "../../history/cards.ts";
import { asksNothing } from "../../history/fold/small_talk.ts";
import { editedFiles, holdsWork } from "../../history/fold/views.ts";
import type { Handoff } from "../../history/handoffs.ts";
import { carriedOn } from "../../history/lineage.ts";
import { loadThread } from "../../history/thread.ts";
import type { Home } from "../../state/home.ts";
import { isSameSubject } from "./subject.ts";

const TAKING_UP = /\b(?:hand-?off|pick|take|follow|read|from|left|off)\b/gi;

/** Only the user's words count as the subject: an agent may mention a handoff just to say that it leaves it alone. */
export function takesUp(home: Home, card: Card, delivered: Record<string, number>): (handoff: Handoff) => boolean {
  const thread = loadThread(home, card.conversation);
  if (!thread) return () => false;
  const work = [...carriedOn(home, thread).lineage, card.conversation];
  const paths = editedFiles(thread.fold).map(({ path }) => path);
  return ({ id, at: leftAt, text, conversation, leftAfter }) => {
    const deliveredAt = Math.max(delivered[id]!, leftAt); // The clock may have been slow at that start.
    const since = thread.fold.turns.filter(({ replies, files, checks }) =>
      [...replies, ...files, ...checks].some(({ at }) => at > deliveredAt)
    );
    if (!since.some(({ toolCalls }) => toolCalls > 0) || !holdsWork({ turns: since })) return false;
    // In a new conversation, a bare "go on" or "pick up the handoff" can only mean what it was shown.
    const [first] = since;
    const saysGoOn = first!.number === 1 && asksNothing(first!.prompt.replace(TAKING_UP, ""));
    if (saysGoOn && holdsWork({ turns: [first!] })) return true;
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
