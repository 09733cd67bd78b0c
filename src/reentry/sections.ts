// The layers of one thread: its state, its objectives, what is ahead, and its timeline.
import { exists } from "../platform/files.ts";
import { isWithin, shortenWithin } from "../platform/path.ts";
import { tildePath } from "../platform/system.ts";
import { clip } from "../platform/text.ts";
import { type Claim, tidy } from "./claim.ts";
import type { Depth } from "./dormancy.ts";
import { type Evidence, inPapers, pinned, quoted } from "./evidence.ts";
import { statedStep } from "./next_action.ts";
import { type Group, type GroupName, type Mind, reaches, type Section } from "./report.ts";

const TASK_WEIGHTS = { active: 2, open: 1, done: 0 };

/** A group that reads as a gap when it is empty. */
export function group(name: GroupName, ...lists: (Claim | Claim[] | undefined)[]): Group {
  const byText = new Map<string, Claim>();
  for (const claim of lists.flat()) {
    const key = claim?.source.kind === "git" ? `${claim.source.ref}` : claim?.text;
    if (claim && !byText.has(key!)) byText.set(key!, claim);
  }
  return { name, claims: [...byText.values()] };
}

/** A group that is left out when it is empty. */
export function optional(name: GroupName, ...lists: (Claim | Claim[] | undefined)[]): Group[] {
  return [group(name, ...lists)].filter(({ claims }) => claims.length > 0);
}

export function stateSection(evidence: Evidence, depth: Depth): Section {
  const { digest, changes, handoffs } = evidence;
  const { origin, goal, latestRequest, unanswered, lastReply } = digest;
  const isNew = latestRequest !== undefined && latestRequest.text !== origin?.text;
  // Deeper layers take over the goal, the files and the failure.
  const brief = !reaches(depth, "L2");
  const status = group(
    "status",
    brief && goal && goal.text !== origin?.text ? quoted(evidence, goal, "Goal now") : undefined,
    handoffs.at(-1),
    planProgress(evidence),
    reaches(depth, "L3") ? undefined : failureClaim(evidence, false),
    isNew ? quoted(evidence, latestRequest, unanswered ? "Unanswered request" : "Last request") : undefined,
    lastReply && quoted(evidence, lastReply, "Last reply"),
    inPapers(evidence, "progress"),
  );
  const groups = [status, ...(brief ? optional("files", fileClaims(evidence)) : []), ...optional("since", changes)];
  return { name: "state", title: "State", icon: "📍", layer: "L1", groups };
}

/** With `outcomes` false, only the objectives themselves. */
export function objectivesSection(evidence: Evidence, mind: Mind, outcomes: boolean): Section {
  const { origin, goal, earlierGoals, instructions, decisions, findings } = evidence.digest;
  const quotes = (list: typeof instructions) => list.map((quote) => quoted(evidence, quote));
  const replaced = earlierGoals.filter(({ text }) => text !== origin?.text);
  const groups = [
    group("originary", origin && quoted(evidence, origin)),
    group("primary", goal && quoted(evidence, goal), inPapers(evidence, "primary")),
    group(
      "secondary",
      replaced.map((quote) => ({ ...quoted(evidence, quote, "Earlier goal"), weight: TASK_WEIGHTS.open })),
      taskClaims(evidence),
      inPapers(evidence, "secondary"),
    ),
    group("auxiliary", subagentClaims(evidence, false), inPapers(evidence, "auxiliary")),
  ];
  if (outcomes) {
    groups.push(
      ...optional(
        "constraints",
        pinned(evidence, "constraint"),
        quotes(instructions),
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
  const deadEnds = evidence.digest.deadEnds.map((quote) => quoted(evidence, quote));
  const groups = [
    stepsGroup(evidence),
    blockersGroup(evidence),
    group("dead-ends", pinned(evidence, "dead-end"), deadEnds),
  ];
  return { name: "ahead", title: "Ahead", icon: "🔭", layer: "L3", groups };
}

export function timelineSection(evidence: Evidence): Section {
  const { timeline, earlierGoals, goal, instructions } = evidence.digest;
  const ends = new Set([timeline[0], timeline.at(-1), goal, ...earlierGoals].map((quote) => quote?.offset));
  const weights = new Map(instructions.map(({ offset, weight }) => [offset, weight]));
  const claims = timeline.map((quote) =>
    quoted(evidence, { ...quote, weight: ends.has(quote.offset) ? Infinity : weights.get(quote.offset) ?? -Infinity })
  );
  return { name: "timeline", title: "Timeline", icon: "🕓", layer: "full", groups: [{ name: "timeline", claims }] };
}

export function stepsGroup(evidence: Evidence): Group {
  const stated = statedStep(evidence);
  const unfinished = taskClaims(evidence).filter(({ state }) => state !== "done");
  return group("steps", pinned(evidence, "next"), stated, unfinished, inPapers(evidence, "steps"));
}

export function blockersGroup(evidence: Evidence): Group {
  return group("blockers", failureClaim(evidence, true), inPapers(evidence, "blockers"));
}

export function taskClaims(evidence: Evidence): Claim[] {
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

function fileClaims({ digest, thread: { worktree }, project, sourceOf }: Evidence): Claim[] {
  return digest.files.map((file, weight) => {
    const gone = project && isWithin(worktree, file.path) && !exists(file.path);
    const path = tidy(tildePath(worktree ? shortenWithin(worktree, file.path) : file.path));
    return { text: gone ? `${path} (no longer there)` : path, source: sourceOf(file), weight };
  });
}
