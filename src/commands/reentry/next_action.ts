// Picks the next action from what was recorded. It never makes one up.
import { isFollowUp } from "../../history/fold/requests.ts";
import { type NextStep, nextStep } from "../../history/fold/next_step.ts";
import { isShipped } from "../../history/fold/tasks.ts";
import { editedFiles } from "../../history/fold/views.ts";
import { clip } from "../../platform/text.ts";
import type { Claim } from "./claim.ts";
import { type Evidence, inStateFiles, pinned, quoted } from "./evidence.ts";
import type { Reentry } from "./report.ts";

const LABELS: Record<NextStep["kind"], string> = {
  request: "Take up the unanswered request",
  announced: "Carry on as the agent said",
  question: "Answer the agent's question",
  failure: "Fix what still fails",
  active: "Finish the task under way",
  open: "Start the next task",
};

export function nextAction(evidence: Evidence): Reentry["next"] {
  const written = writtenSteps(evidence);
  const step = nextStep(evidence.fold);
  const text = step?.kind === "failure" ? `\`${clip(step.text, 300)}\`` : step?.text;
  const passedOver = isShipped(evidence.fold) ? undefined : written[0];
  return written.find((each) => !isOvertaken(each, evidence)) ??
    (step && quoted(evidence, { ...step, text: text! }, LABELS[step.kind])) ?? passedOver ??
    { text: "None was recorded." };
}

// A later request may have overruled what was written down, and a later edit may have dealt with it.
function isOvertaken({ source }: Claim, { fold }: Evidence): boolean {
  const requests = fold.turns.filter((turn) => !isFollowUp(turn));
  const edits = editedFiles(fold).filter(({ path }) => path !== source.path);
  return [...requests, ...edits].some(({ at }) => at > (source.at ?? 0));
}

/** Newest first; within one file, in its own order. */
function writtenSteps(evidence: Evidence): Claim[] {
  const inFiles = inStateFiles(evidence, "steps");
  const pending = evidence.handoffs.filter(({ state }) => state !== "done");
  return [
    ...pinned(evidence, "next").map((note) => ({ ...note, label: "Follow the pinned note" })).reverse(),
    ...inFiles.map((step) => ({ ...step, label: step.label!.replace(/^In/, "Take the step stated in") })),
    ...pending.map((handoff) => ({ ...handoff, label: "Take up the handoff" })),
  ].sort((a, b) => (b.source.at ?? 0) - (a.source.at ?? 0));
}
