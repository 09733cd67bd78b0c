// The layers of one thread: its state, its objectives, what is ahead, and its timeline.
import { shortenWithin } from "../../platform/path.ts";
import { tildePath } from "../../platform/system.ts";
import { clip } from "../../platform/text.ts";
import type { Quote } from "../../core/entry.ts";
import { settled } from "../../history/fold/fold.ts";
import { type Claim, tidy } from "./claim.ts";
import type { Depth } from "../../history/dormancy.ts";
import { type Evidence, inPapers, pinned, quoted } from "./evidence.ts";
import { byMessage, lastReplyClaim, messageKey } from "./messages.ts";
import { openRequest } from "./next_action.ts";
import { type Group, type GroupName, type Mind, reaches, type Section } from "./report.ts";
import { statedStep } from "./stated_step.ts";

const TASK_WEIGHTS = { active: 2, open: 1, done: 0 };

/** A group that reads as a gap when it is empty. */
export function group(name: GroupName, ...lists: (Claim | Claim[] | undefined)[]): Group {
  const claims = lists.flat().flatMap((claim) => claim ?? []);
  const isRepeat = (claim: Claim, at: number) =>
    claim.source.kind !== "repository" && claims.findIndex(({ text }) => text === claim.text) < at;
  return { name, claims: claims.filter((claim, at) => !isRepeat(claim, at)) };
}

/** A group that is left out when it is empty. */
export function optional(name: GroupName, ...lists: (Claim | Claim[] | undefined)[]): Group[] {
  return [group(name, ...lists)].filter(({ claims }) => claims.length > 0);
}

export function stateSection(evidence: Evidence, depth: Depth): Section {
  const { digest, changes, handoffs } = evidence;
  const { origin, goal, latestRequest, unanswered } = digest;
  const saysMore = latestRequest && (unanswered || latestRequest.text !== origin?.text);
  // Deeper layers take over the goal, the files and the failure.
  const brief = !reaches(depth, "L2");
  const status = group(
    "status",
    brief && goal && goal.text !== origin?.text ? quoted(evidence, goal, "Goal now") : undefined,
    handoffs.at(-1),
    planProgress(evidence),
    reaches(depth, "L3") ? undefined : failureClaim(evidence, false),
    saysMore ? quoted(evidence, latestRequest, unanswered ? "Unanswered request" : "Last request") : undefined,
    lastReplyClaim(evidence),
    inPapers(evidence, "progress"),
  );
  const groups = [status, ...(brief ? optional("files", fileClaims(evidence)) : []), ...optional("since", changes)];
  return { name: "state", title: "State", icon: "📍", layer: "L1", groups };
}

/** With `outcomes` false, only the objectives themselves. */
export function objectivesSection(evidence: Evidence, mind: Mind, outcomes: boolean): Section {
  const { origin, goalPrompts, earlierGoals, instructions, decisions, findings } = evidence.digest;
  const quotes = (list: typeof instructions) => byMessage(evidence, list);
  const primary = goalPrompts.map((prompt) => quoted(evidence, prompt));
  const isBeside = (shown: Claim[]) => (claim: Claim) => !shown.some(({ text }) => text === claim.text);
  const parts = subGoals(evidence).filter(isBeside(primary));
  const otherRequests = quotes(instructions).filter(isBeside([...primary, ...parts]));
  const replaced = earlierGoals.filter(({ text }) => text !== origin?.text);
  const groups = [
    group("originary", origin && quoted(evidence, origin)),
    group("primary", primary, inPapers(evidence, "primary")),
    group(
      "secondary",
      replaced.map((quote) => ({ ...quoted(evidence, quote, "Earlier goal"), weight: TASK_WEIGHTS.open })),
      parts,
      inPapers(evidence, "secondary"),
    ),
    group("auxiliary", subagentClaims(evidence, false), inPapers(evidence, "auxiliary")),
  ];
  if (outcomes) {
    groups.push(
      ...optional(
        "constraints",
        pinned(evidence, "constraint"),
        otherRequests,
        inPapers(evidence, "constraints"),
      ),
      group("deliverables", fileClaims(evidence), inPapers(evidence, "done")),
      group("decisions", pinned(evidence, "decision"), quotes(decisions), inPapers(evidence, "decisions")),
      ...(mind === "self" ? [] : optional("findings", quotes(findings))),
    );
  }
  return { name: "objectives", title: "Objectives", icon: "🌳", layer: "L2", groups };
}

export function aheadSection(evidence: Evidence): Section {
  const deadEnds = byMessage(evidence, evidence.digest.deadEnds);
  const groups = [
    stepsGroup(evidence),
    blockersGroup(evidence),
    group("dead-ends", pinned(evidence, "dead-end"), deadEnds),
  ];
  return { name: "ahead", title: "Ahead", icon: "🔭", layer: "L3", groups };
}

export function timelineSection(evidence: Evidence): Section {
  const { timeline, earlierGoals, goal, instructions } = evidence.digest;
  const milestones = [timeline[0], timeline.at(-1), goal, ...earlierGoals].flatMap((quote) => quote ?? []);
  const claims = timeline.map((turn) => {
    const isOfTurn = (quote: Quote) => messageKey(quote) === messageKey(turn);
    const weights = instructions.filter(isOfTurn).map(({ weight }) => weight);
    return quoted(evidence, { ...turn, weight: milestones.some(isOfTurn) ? Infinity : Math.max(...weights) });
  });
  return { name: "timeline", title: "Timeline", icon: "🕓", layer: "full", groups: [{ name: "timeline", claims }] };
}

export function stepsGroup(evidence: Evidence): Group {
  const step = openRequest(evidence) ? undefined : statedStep(evidence);
  const stated = step && { ...quoted(evidence, step, "In the agent's words"), weight: Infinity };
  const unfinished = taskClaims(evidence).filter(({ state }) => state !== "done");
  return group("steps", pinned(evidence, "next"), stated, unfinished, inPapers(evidence, "steps"));
}

export function blockersGroup(evidence: Evidence): Group {
  return group("blockers", failureClaim(evidence, true), inPapers(evidence, "blockers"));
}

/** The tasks of the plan. Plan tools are often off: then the requests that took the work to a new file. */
export function subGoals(evidence: Evidence): Claim[] {
  const { digest: { tasks, instructions }, fold } = evidence;
  if (tasks.length > 0) return taskClaims(evidence);
  const opening = settled(fold).requests.filter(({ turn }) => fold.files.some(({ firstTurn }) => firstTurn === turn));
  const keys = new Set(opening.map(messageKey));
  return byMessage(evidence, instructions.filter((sentence) => keys.has(messageKey(sentence))));
}

function taskClaims(evidence: Evidence): Claim[] {
  return evidence.digest.tasks.map((task) => ({
    ...quoted(evidence, task),
    state: task.status,
    weight: TASK_WEIGHTS[task.status],
  }));
}

export function subagentClaims({ digest, sourceOf }: Evidence, withResults: boolean): Claim[] {
  return digest.subagents.map((subagent, weight) => ({
    text: subagent.task || subagent.text,
    details: withResults && subagent.task ? [subagent.text] : undefined,
    state: "done",
    source: sourceOf(subagent),
    weight,
  }));
}

function planProgress({ digest: { tasks }, sourceOf }: Evidence): Claim | undefined {
  if (!tasks[0]) return undefined;
  const done = tasks.filter(({ status }) => status === "done").length;
  const active = tasks.find(({ status }) => status === "active");
  const text = `${done} of ${tasks.length} done${active ? `; under way: ${active.text}` : ""}`;
  return { label: "Tasks", text, source: sourceOf(active ?? tasks[0]) };
}

function failureClaim({ digest: { failure }, sourceOf }: Evidence, withOutput: boolean): Claim | undefined {
  return failure && {
    label: "Still failing",
    text: `\`${clip(failure.command, 300)}\` (exit ${failure.exitCode})`,
    details: withOutput ? failure.lines.filter(Boolean) : undefined,
    state: "failed",
    source: sourceOf(failure),
  };
}

function fileClaims({ digest, thread: { worktree }, sourceOf }: Evidence): Claim[] {
  return digest.files.map((file, recency) => ({
    text: tidy(tildePath(worktree ? shortenWithin(worktree, file.path) : file.path)),
    source: sourceOf(file),
    weight: recency,
  }));
}
