// The layers of one thread: its state, its objectives, what is ahead, and its timeline.
import type { Depth } from "../../history/dormancy.ts";
import { openFailure } from "../../history/fold/failure.ts";
import { answerNote, goalOf } from "../../history/fold/goal.ts";
import { closingStep } from "../../history/fold/next_step.ts";
import { isFollowUp } from "../../history/fold/requests.ts";
import { isSmallTalk, opensWithRefusal } from "../../history/fold/small_talk.ts";
import type { Turn } from "../../history/fold/types.ts";
import { editedFiles, lastReply, latestPlan } from "../../history/fold/views.ts";
import { isQuestion } from "../../history/fold/words.ts";
import { shortenWithin } from "../../platform/path.ts";
import { tildePath } from "../../platform/system.ts";
import { clip } from "../../platform/text.ts";
import { tidy } from "../../state/tidy.ts";
import type { Claim } from "./claim.ts";
import { type Evidence, inStateFiles, pinned, quoted } from "./evidence.ts";
import { type Group, type GroupName, type Layer, reaches } from "./report.ts";

const PLAN_WEIGHTS = { active: 2, open: 1, done: 0 };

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

/** The request that began the conversation's first task. */
export function originOf(evidence: Evidence): Claim | undefined {
  const first = evidence.tasks.flatMap(({ requests }) => requests).find(({ turns }) => turns[0].prompt !== "");
  return first && promptClaim(evidence, first.turns[0]);
}

export function stateLayer(evidence: Evidence, depth: Depth): Layer {
  const { fold, goal, changes, handoffs } = evidence;
  const [origin, last, reply] = [originOf(evidence), fold.turns.at(-1), lastReply(fold)];
  const unlessOrigin = (claim: Claim) => claim.text === origin?.text ? undefined : claim;
  const answered = last?.prompt && last.replies[0]
    ? unlessOrigin(promptClaim(evidence, last, "Last request"))
    : undefined;
  const unanswered = last?.prompt && !last.replies[0] ? promptClaim(evidence, last, "Unanswered request") : undefined;
  // Deeper layers take over the goal, the files and the failure.
  const brief = !reaches(depth, "L2");
  const status = group(
    "status",
    brief && goal ? unlessOrigin(promptClaim(evidence, goal.opening, "Goal now")) : undefined,
    handoffs.at(-1),
    planProgress(evidence),
    reaches(depth, "L3") ? undefined : failureClaim(evidence, false),
    answered ?? unanswered,
    reply && quoted(evidence, reply, "Last reply"),
    inStateFiles(evidence, "progress"),
  );
  const groups = [status, ...(brief ? optional("files", fileClaims(evidence)) : []), ...optional("since", changes)];
  return { name: "state", title: "State", icon: "📍", depth: "L1", groups };
}

/** With `outcomes` false, only the objectives themselves. */
export function objectivesLayer(evidence: Evidence, outcomes: boolean): Layer {
  const { tasks, goal, fold } = evidence;
  const origin = originOf(evidence);
  const prompts = (turns: (Turn | undefined)[]) => turns.flatMap((turn) => turn ? promptClaim(evidence, turn) : []);
  const primary = prompts([goal?.opening, goal?.latest, goal?.agreement]);
  const earlier = tasks.slice(0, -1).flatMap((task) => goalOf(task)?.opening ?? [])
    .map((turn) => promptClaim(evidence, turn, "Earlier task"));
  const secondary = [...earlier, ...subGoals(evidence)].filter(isNotIn([origin, ...primary]));
  const groups = [
    group("originary", origin),
    group("primary", primary, inStateFiles(evidence, "primary")),
    group("secondary", secondary, inStateFiles(evidence, "secondary")),
    group("auxiliary", subagentClaims(evidence, false), inStateFiles(evidence, "auxiliary")),
  ];
  if (outcomes) {
    const choices = prompts(fold.turns.filter(isChoice));
    const statements = prompts(fold.turns.filter(({ prompt }) => !isSmallTalk(prompt) && !isQuestion(prompt)))
      .filter(isNotIn([origin, ...primary, ...secondary, ...choices]));
    groups.push(
      ...optional("constraints", pinned(evidence, "constraint"), statements, inStateFiles(evidence, "constraints")),
      group("deliverables", fileClaims(evidence), inStateFiles(evidence, "done")),
      group("decisions", pinned(evidence, "decision"), choices, inStateFiles(evidence, "decisions")),
      ...optional("findings", outcomeClaims(evidence)),
    );
  }
  return { name: "objectives", title: "Objectives", icon: "🌳", depth: "L2", groups };
}

export function aheadLayer(evidence: Evidence): Layer {
  const groups = [stepsGroup(evidence), blockersGroup(evidence), group("dead-ends", pinned(evidence, "dead-end"))];
  return { name: "ahead", title: "Ahead", icon: "🔭", depth: "L3", groups };
}

export function timelineLayer(evidence: Evidence): Layer {
  const { fold: { turns }, tasks } = evidence;
  const milestones = [turns.at(-1), ...tasks.map(({ requests }) => requests[0]!.turns[0])];
  const claims = turns.filter(({ prompt }) => prompt !== "").map((turn) => {
    const rank = milestones.includes(turn) ? 2 : isFollowUp(turn) ? 0 : 1;
    return { ...promptClaim(evidence, turn), weight: rank * turns.at(-1)!.number + turn.number };
  });
  return { name: "timeline", title: "Timeline", icon: "🕓", depth: "full", groups: [{ name: "timeline", claims }] };
}

export function stepsGroup(evidence: Evidence): Group {
  const step = evidence.fold.turns.at(-1)?.replies[0] && closingStep(evidence.fold);
  const stated = step?.kind === "announced" ? quoted(evidence, step, "In the agent's words") : undefined;
  const unfinished = planClaims(evidence).filter(({ state }) => state !== "done");
  return group("steps", pinned(evidence, "next"), stated, unfinished, inStateFiles(evidence, "steps"));
}

export function blockersGroup(evidence: Evidence): Group {
  return group("blockers", failureClaim(evidence, true), inStateFiles(evidence, "blockers"));
}

/** The items of the plan. Plan tools are often off: then the later requests of the task that led to edits. */
export function subGoals(evidence: Evidence): Claim[] {
  const plan = planClaims(evidence);
  const requests = plan.length > 0 ? [] : evidence.tasks.at(-1)?.requests.slice(1) ?? [];
  const working = requests.filter(({ turns }) => turns.some(({ files }) => files.length > 0));
  return [...plan, ...working.map(({ turns }) => promptClaim(evidence, turns[0]))];
}

export function subagentClaims({ fold, sourceOf }: Evidence, withResults: boolean): Claim[] {
  return fold.turns.flatMap(({ subagents = [] }) => subagents).map((subagent, weight) => ({
    text: subagent.task || tidy(subagent.text),
    details: withResults && subagent.task ? [tidy(subagent.text)] : undefined,
    state: "done",
    source: sourceOf(subagent),
    weight,
  }));
}

// Only what the user picked or agreed to is called a decision.
function isChoice(turn: Turn): boolean {
  const { answered, prompt, files } = turn;
  return answered !== undefined &&
    (answered.kind !== "offer" || (files.length > 0 && isFollowUp(turn) && !opensWithRefusal(prompt)));
}

function isNotIn(shown: (Claim | undefined)[]): (claim: Claim) => boolean {
  return ({ text }) => !shown.some((other) => other?.text === text);
}

function promptClaim(evidence: Evidence, turn: Turn, label?: string): Claim {
  const text = turn.answered ? `${turn.prompt} ${answerNote(turn.answered)}` : turn.prompt;
  return { ...quoted(evidence, { ...turn, text }, label), weight: turn.number };
}

// The reply that ended each task's last stretch of work. The very last reply is in the state.
function outcomeClaims(evidence: Evidence): Claim[] {
  return evidence.tasks.flatMap(({ turns }) => {
    const closed = turns.filter(({ isClosed }) => isClosed);
    const turn = closed.findLast(({ files }) => files.length > 0) ?? closed.findLast((each) => !isFollowUp(each));
    const reply = turn?.replies.at(-1);
    return reply && reply !== lastReply(evidence.fold) ? { ...quoted(evidence, reply), weight: turn!.number } : [];
  });
}

function planClaims(evidence: Evidence): Claim[] {
  return latestPlan(evidence.tasks.at(-1) ?? evidence.fold).map((item) => ({
    ...quoted(evidence, item),
    state: item.status,
    weight: PLAN_WEIGHTS[item.status],
  }));
}

function planProgress(evidence: Evidence): Claim | undefined {
  const items = planClaims(evidence);
  const done = items.filter(({ state }) => state === "done").length;
  const active = items.find(({ state }) => state === "active");
  const text = `${done} of ${items.length} done${active ? `; under way: ${active.text}` : ""}`;
  return items[0] && { label: "Tasks", text, source: (active ?? items[0]).source };
}

function failureClaim({ fold, sourceOf }: Evidence, withOutput: boolean): Claim | undefined {
  const open = openFailure(fold);
  return open && {
    label: "Still failing",
    text: `\`${clip(open.command, 300)}\`${open.failure.exitCode ? ` (exit ${open.failure.exitCode})` : ""}`,
    details: withOutput ? open.failure.lines : undefined,
    state: "failed",
    source: sourceOf(open),
  };
}

function fileClaims({ fold, thread: { worktree }, sourceOf }: Evidence): Claim[] {
  return editedFiles(fold).map((file, recency) => ({
    text: tidy(tildePath(worktree ? shortenWithin(worktree, file.path) : file.path)),
    source: sourceOf(file),
    weight: recency,
  }));
}
