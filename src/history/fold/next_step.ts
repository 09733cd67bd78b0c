// What a conversation left open. It is always something that was said or run; a finished task leaves nothing.
import type { Quote, Source } from "../../core/entry.ts";
import { encodeText, oneLine } from "../../platform/text.ts";
import { openFailure } from "./failure.ts";
import { sentencesOf } from "./sentences.ts";
import { asksNothing } from "./small_talk.ts";
import { tasksOf } from "./tasks.ts";
import type { Fold, Reply } from "./types.ts";
import { openItems } from "./views.ts";
import { isQuestion } from "./words.ts";

export interface NextStep extends Quote {
  /** A request without an answer, the agent's own announcement or question, a failing check, or an item of its plan. */
  kind: "request" | "announced" | "question" | "failure" | "active" | "open";
}

// These only decide whether closing words may be the next step. One that they miss still shows in the last reply.
/** The speaker says what they mean to do. */
const INTENTIONS = [
  "(?:i|we)(?:['’]ll| will| intend| plan| still need|['’]m going to|['’]re going to| am going to)",
  "next steps?|still needs?|still to do|remains to|left to do",
  "werde ich|ich werde|als n[äa]chstes|n[äa]chste[rn]? schritt",
  "voy a|siguiente paso|próximo passo|vou|je vais|prochaine étape|il reste à|prossimo passo",
  "буду|собираюсь|следующий шаг",
];
/** Words of time, which announce a step only where they open the sentence. */
const OPENERS = [
  "next(?! to )|tomorrow|remaining|to-?do|morgen|mañana|a continuación|amanhã|a seguir|demain|domani",
  "дальше|далее|завтра|осталось",
];
const WITHOUT_SPACES = "^(?:次[はに]|この(?:あと|後)|明日|残りは|明天|다음|내일)|接下来|下一步|我(?:打算|会|将)";
const LETTER = "[a-zà-ÿа-я]";
const ANNOUNCEMENT = new RegExp(
  `(?:(?<!${LETTER})(?:${INTENTIONS.join("|")})|^[#* ]*(?:the )?(?:${
    OPENERS.join("|")
  }))(?!${LETTER})|${WITHOUT_SPACES}`,
  "i",
);
const COURTESY =
  /let me know|anything else|if you (?:need|have|want|['’]d like)|be (?:here|happy|glad|around)|next time|see you|nothing (?:is )?(?:left|remain)/i;
/** Shorter than this, a sentence such as "I'll do that." names no step. */
const LEAST_STEP_BYTES = 24;
const CLOSING_SENTENCES = 3;

export function nextStep(fold: Fold): NextStep | undefined {
  const last = fold.turns.at(-1);
  const { offset, file, at, conversation } = last ?? { offset: 0, at: 0 };
  if (last?.prompt && last.replies.length === 0 && !asksNothing(last.prompt)) {
    return { offset, file, at, conversation, kind: "request", text: oneLine(last.prompt) };
  }
  const failure = openFailure(fold);
  const items = openItems(tasksOf(fold).at(-1) ?? fold);
  const item = items.find(({ status }) => status === "active") ?? items[0];
  const said = closingStep(fold);
  if (said && ![failure, item].some((other) => other && isLater(other, said))) return said;
  if (failure && !(item?.status === "active" && isLater(item, failure))) {
    return { ...sourceOf(failure), kind: "failure", text: failure.command };
  }
  return item && { ...sourceOf(item), kind: item.status === "active" ? "active" : "open", text: item.text };
}

/** The step that the agent announced in its closing words, or its closing question. */
export function closingStep({ turns }: Fold): NextStep | undefined {
  const [last, before] = turns.filter(({ replies }) => replies.length > 0).reverse();
  if (!last) return undefined;
  // After a last exchange in which no tool ran, such as thanks or a side question, the step before it still stands.
  const earlier = before && last.toolCalls === 0 ? announcedIn(before.replies.at(-1)!) : undefined;
  const reply = last.replies.at(-1)!;
  const question = closingOf(reply).at(-1) ?? "";
  const isAsked = last === turns.at(-1) && last.isClosed && isQuestion(question);
  return announcedIn(reply) ?? (isAsked ? { ...sourceOf(reply), kind: "question", text: question } : earlier);
}

/** What the agent asked in its last words, which no prompt has followed. */
export function closingQuestion({ turns }: Fold): string | undefined {
  const last = turns.at(-1);
  return last?.isClosed ? closingOf(last.replies.at(-1)!).findLast((text) => /[?？؟]\W{0,3}$/.test(text)) : undefined;
}

function announcedIn(reply: Reply): NextStep | undefined {
  const sentences = sentencesOf(reply.text);
  const listed = sentences.find(({ lead }) => lead !== undefined && ANNOUNCEMENT.test(sentences[lead]!.text));
  const stated = closingOf(reply).filter((text) =>
    ANNOUNCEMENT.test(text) && !isQuestion(text) && !/:\W*$/.test(text) && encodeText(text).length >= LEAST_STEP_BYTES
  );
  const text = stated.join(" ") || listed?.text.replace(/^\S+ /, "").trim();
  return text ? { ...sourceOf(reply), kind: "announced", text } : undefined;
}

function closingOf({ text }: Reply): string[] {
  return sentencesOf(text).filter(({ isCode, text }) => !isCode && !COURTESY.test(text)).slice(-CLOSING_SENTENCES)
    .map(({ text }) => text.trim());
}

function isLater(one: Source, other: Source): boolean {
  return one.conversation === other.conversation && one.file === other.file
    ? one.offset > other.offset
    : one.at > other.at;
}

function sourceOf({ offset, file, at, conversation }: Source): Source {
  return { offset, file, at, conversation };
}
