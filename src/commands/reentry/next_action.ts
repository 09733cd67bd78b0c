// The one thing to do next. It is always something recorded; where nothing is, it says so.
import { clip } from "../../platform/text.ts";
import type { Source } from "../../core/entry.ts";
import { type Claim, UNKNOWN } from "./claim.ts";
import { type Evidence, inPapers, pinned, quoted } from "./evidence.ts";
import type { Report } from "./report.ts";
import { closingQuestion, statedStep } from "./stated_step.ts";

const COURTESY_WORD = /^(?:ok|okay|thanks?|you|a|lot|so|very|much|great|good|nice|cool|perfect|cheers|bye|night)?$/i;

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

// "Go on" is unanswered too, but the digest does not keep it as an instruction.
export function openRequest(evidence: Evidence): Claim | undefined {
  const { unanswered, latestRequest, goal, instructions } = evidence.digest;
  if (!unanswered || !latestRequest || isCourtesy(latestRequest.text)) return undefined;
  const counts = [goal, ...instructions].some((quote) => quote?.offset === latestRequest.offset);
  return counts ? quoted(evidence, latestRequest, "Take up the unanswered request") : undefined;
}

function isCourtesy(text: string): boolean {
  return text.split(/[\s,.!]+/).every((word) => COURTESY_WORD.test(word));
}

function leftOpen(evidence: Evidence): Claim | undefined {
  const { tasks, failure } = evidence.digest;
  const task = tasks.find(({ status }) => status === "active") ?? tasks.find(({ status }) => status === "open");
  const stillHolds = (words: Source) => ![failure, task].some((other) => other && isLater(other, words));
  const [step, question] = [statedStep(evidence), closingQuestion(evidence)];

  if (step && stillHolds(step)) return quoted(evidence, step, "Carry on as the agent said");
  if (question && stillHolds(question)) return quoted(evidence, question, "Answer the agent's question");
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
