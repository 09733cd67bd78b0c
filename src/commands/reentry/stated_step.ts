// What the agent's closing words leave for later. Often they leave nothing, and only take their leave.
import { encodeText } from "../../platform/text.ts";
import type { Quote } from "../../core/entry.ts";
import { isAgents, joinSentences, type Passage } from "../../history/fold/passages.ts";
import { isQuestion } from "../../history/fold/sentences.ts";
import type { Evidence } from "./evidence.ts";
import { messageKey } from "./messages.ts";

// These only decide whether closing words may be the next action. A step that they miss still shows in the last reply.
/** The speaker says what they mean to do. */
const INTENTIONS = [
  "(?:i|we)(?:['’]ll| will| intend| plan| still need|['’]m going to|['’]re going to| am going to)|i['’]d",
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
const ANNOUNCEMENT = new RegExp(
  `(?:(?<!\\p{L})(?:${INTENTIONS.join("|")})|^(?:the )?(?:${OPENERS.join("|")}))(?!\\p{L})|${WITHOUT_SPACES}`,
  "iu",
);
const COURTESY =
  /let me know|anything else|if you (?:need|have)|be (?:here|happy|glad|around)|next time|see you|nothing (?:is )?(?:left|remain)/i;
const FIRST_LISTED_STEP =
  /\b(?:next(?: steps?| up)?|remaining|still to do|to ?do)[:*]{0,3} (?:[-*]|1[.)]) (?![-*]? |\[)(.{8,300}?)(?= [-*] | 2[.)] | #|$)/i;
/** Shorter than this, a sentence such as "I'll do that." names no step. */
const LEAST_STEP_BYTES = 24;
const CLOSING_SENTENCES = 3;

export function statedStep(evidence: Evidence): Quote | undefined {
  const listed = listedStep(evidence.digest.lastReply);
  if (listed) return listed;
  const [last = [], before = []] = closings(evidence);
  // After a last exchange in which no tool ran, such as thanks or a side question, the step before it still stands.
  const { turn, turns } = evidence.fold;
  const wasOnlyTalk = turn?.replied && !turn.acted && before[0]?.turn === turns - 1;
  return stepIn(last) ?? (wasOnlyTalk ? stepIn(before) : undefined);
}

// A heading such as "Next steps:" says too little to be kept as a sentence, so it is looked for in the reply itself.
function listedStep(reply: Quote | undefined): Quote | undefined {
  const text = reply && FIRST_LISTED_STEP.exec(reply.text)?.[1];
  return reply && text ? { ...reply, text } : undefined;
}

export function closingQuestion(evidence: Evidence): Quote | undefined {
  const last = closings(evidence)[0]?.at(-1);
  return last && isQuestion(last.text) && !evidence.digest.unanswered ? last : undefined;
}

/** The closing sentences of the last reply, and those of the reply before it. */
function closings({ passages, digest: { lastReply } }: Evidence): Passage[][] {
  if (!lastReply) return [];
  const said = passages.filter(isAgents);
  const before = said.findLast((passage) => messageKey(passage) !== messageKey(lastReply));
  return [lastReply, ...(before ? [before] : [])].map((reply) =>
    said.filter((passage) => messageKey(passage) === messageKey(reply) && !COURTESY.test(passage.text))
      .slice(-CLOSING_SENTENCES)
  );
}

function stepIn(closing: Passage[]): Quote | undefined {
  const announces = ({ text }: Passage) =>
    ANNOUNCEMENT.test(text) && !isQuestion(text) && !text.endsWith(":") && encodeText(text).length >= LEAST_STEP_BYTES;
  const step = closing.filter(announces);
  return step[0] && { ...step[0], text: joinSentences(step) };
}
