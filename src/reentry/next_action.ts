// The one thing to do next. It is always something recorded; where nothing is, it says so.
import { clip, encodeText } from "../platform/text.ts";
import type { Source } from "../thread/entry.ts";
import { type Claim, UNKNOWN } from "./claim.ts";
import { type Evidence, inPapers, pinned, quoted } from "./evidence.ts";
import type { Report } from "./report.ts";

const SENTENCE_END = /(?<=[.!?]) +|(?<=[。！？])/;
const QUESTION = /[?？]$/;
/**
 * Words with which a sentence announces a step. They only decide whether the agent's closing words outrank an open
 * task or a failure. Words that they miss are still shown, as the last reply.
 */
const ANNOUNCEMENT = new RegExp(
  `(?<!\\p{L})(?:${
    [
      "next|i['’]ll|i will|i['’]d|we['’]ll|going to|still needs?|still to|remains to|remaining|left to|to-?do|tomorrow",
      "als n[äa]chstes|n[äa]chste[rn]? schritt|morgen|danach|anschließend|werde ich|ich werde",
      "siguiente|próximo|mañana|después|a continuación|voy a|falta|a seguir|amanhã|vou",
      "ensuite|prochaine?|demain|je vais|il reste|prossimo|domani",
      "дальше|далее|затем|завтра|следующ\\p{L}{1,3}|осталось|буду",
    ].join("|")
  })(?!\\p{L})|次[はにの]|この(?:あと|後)|明日|残り|接下来|下一步|다음`,
  "iu",
);
const COURTESY = /let me know|anything else|if you (?:need|have|want)|be (?:here|happy|glad|around)|next time|see you/i;
/** Shorter than this, a sentence such as "I'll do that." names no step. */
const LEAST_STEP_BYTES = 24;

export function nextAction(evidence: Evidence): Report["next"] {
  const written = writtenSteps(evidence);
  const current = written.find((step) => !isOvertaken(step, evidence));
  return current ?? openRequest(evidence) ?? leftOpen(evidence) ?? written[0] ?? nothingOpen(evidence);
}

// A later request may have overruled what was written down, and a later edit may have dealt with it.
function isOvertaken({ source }: Claim, { digest: { goal, instructions, files } }: Evidence): boolean {
  const events = [goal, ...instructions, ...files.filter(({ path }) => path !== source.path)];
  return events.some((event) => event && event.at > (source.at ?? 0));
}

/** The sentence of the agent's closing words that announces a step, if one does and no request followed. */
export function statedStep(evidence: Evidence): Claim | undefined {
  const { next } = evidence.digest;
  if (!next || openRequest(evidence)) return undefined;
  const text = closingSentences(evidence).findLast((sentence) =>
    ANNOUNCEMENT.test(sentence) && !QUESTION.test(sentence) && encodeText(sentence).length >= LEAST_STEP_BYTES
  );
  return text === undefined ? undefined : quoted(evidence, { ...next, text }, "The agent's stated step");
}

function closingSentences({ digest: { next } }: Evidence): string[] {
  return next?.text.split(SENTENCE_END).filter((sentence) => !COURTESY.test(sentence)) ?? [];
}

/** Newest first; within one paper, in its own order. */
function writtenSteps(evidence: Evidence): Claim[] {
  return [
    ...pinned(evidence, "next").map((note) => ({ ...note, label: "Follow the pinned note" })).reverse(),
    ...inPapers(evidence, "steps").map((step) => ({
      ...step,
      label: `Take the step stated ${lowerFirst(step.label)}`,
    })),
    ...evidence.handoffs.filter(({ state }) => state !== "done").map((left) => ({
      ...left,
      label: "Take up the handoff",
    })),
  ].sort((a, b) => (b.source.at ?? 0) - (a.source.at ?? 0));
}

// "Thanks" and "go on" are unanswered too, but the digest keeps neither as an instruction.
function openRequest(evidence: Evidence): Claim | undefined {
  const { unanswered, latestRequest, goal, instructions } = evidence.digest;
  if (!unanswered || !latestRequest) return undefined;
  const counts = [goal, ...instructions].some((quote) => quote?.offset === latestRequest.offset);
  return counts ? quoted(evidence, latestRequest, "Take up the unanswered request") : undefined;
}

function leftOpen(evidence: Evidence): Claim | undefined {
  const { tasks, failure, next } = evidence.digest;
  const task = tasks.find(({ status }) => status === "active") ?? tasks.find(({ status }) => status === "open");
  const closingWordsHold = next && ![failure, task].some((other) => other && isLater(other, next));
  const stated = statedStep(evidence);
  const question = closingSentences(evidence).slice(-1).find((sentence) => QUESTION.test(sentence));

  if (closingWordsHold && stated) return { ...stated, label: "Carry on as the agent said" };
  if (closingWordsHold && question && !evidence.digest.unanswered) {
    return quoted(evidence, { ...next, text: question }, "Answer the agent's question");
  }
  if (failure && !(task?.status === "active" && isLater(task, failure))) {
    return quoted(evidence, { ...failure, text: `\`${clip(failure.command, 300)}\`` }, "Fix what still fails");
  }
  return task && quoted(evidence, task, task.status === "active" ? "Finish the task under way" : "Start the next task");
}

function nothingOpen({ digest: { lastReply } }: Evidence): Report["next"] {
  const advice = lastReply
    ? "Read the last reply and decide what follows"
    : "Choose another thread from rouse sessions";
  return { text: `${advice}; a next step is ${UNKNOWN}.` };
}

function isLater(one: Source, other: Source): boolean {
  return one.conversation === other.conversation ? one.offset > other.offset : one.at > other.at;
}

function lowerFirst(text = ""): string {
  return text.charAt(0).toLowerCase() + text.slice(1);
}
