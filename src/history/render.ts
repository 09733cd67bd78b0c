// The state of the work within a budget: everything competes by weight, and what is chosen is laid out by subject.
import { shortenWithin } from "../platform/path.ts";
import { clip } from "../platform/text.ts";
import { isOfLastReply, mainFailure, type Weighed, weighed } from "./fold/digest.ts";
import type { Fold } from "./fold/fold.ts";
import { isAgents, joinSentences, type Passage } from "./fold/passages.ts";
import { isTestFile, type Request } from "./fold/turn.ts";

export interface Subject {
  fold: Fold;
  worktree: string;
  /** Lines made elsewhere: pinned notes, what changed since, and other conversations. */
  notes?: string[];
  changes?: string[];
  neighbours?: string[];
}

/** In the order shown. A title that ends in a space is followed by its text on the same line. */
const TITLES = {
  earlierGoal: "Began with: ",
  goal: "Goal: ",
  notes: "Pinned notes:",
  user: "The user said:",
  agent: "The agent decided or found:",
  deadEnds: "After setbacks, the agent said:",
  subagents: "Subagents reported:",
  tasks: "Open tasks:",
  files: "Files edited: ",
  failure: "Still failing: ",
  request: "Latest request: ",
  reply: "Last reply: ",
  changes: "Since then:",
  neighbours: "Other recent conversations here:",
};

type Group = keyof typeof TITLES;

interface Item {
  group: Group;
  text: string;
  weight: number;
  passage?: Passage;
  chosen?: boolean;
}

/** Below this an agent's sentence is noise, however much room there is. */
const LEAST_WEIGHT = -8;
/** A sentence twice as long must be this much weightier to take the place of a short one. */
const COST_OF_DOUBLING = 0.5;
/** For the lines of a failure, from the most telling. */
const LINE_PENALTIES = [1, 3, 6.5, 8, 9];
const MORE_ROOM = " (+999 more)".length;

export function renderThread(subject: Subject, budget: number): string {
  const items = itemsOf(subject);
  choose(items, budget);
  const groups = new Map<Group, Item[]>();
  for (const item of items) if (item.chosen) groups.get(item.group)?.push(item) ?? groups.set(item.group, [item]);
  const text = (Object.keys(TITLES) as Group[]).filter((group) => groups.has(group)).map((group) => {
    const total = isCounted(group) ? items.filter((item) => item.group === group).length : 0;
    return layOut(group, groups.get(group)!, total);
  }).join("\n");
  return clip(text || (items[0]?.text ?? ""), budget).toWellFormed();
}

function choose(items: Item[], budget: number): void {
  const failedCommand = items.find(({ group }) => group === "failure");
  const opened = new Set<Group>();
  let room = budget;
  let cutOff = -Infinity;
  for (const index of byWorth(items)) {
    const item = items[index]!;
    const { group, passage, weight } = item;
    const cost = item.text.length + 3 + (passage?.lead ? passage.lead.length + 2 : 0) +
      (opened.has(group) ? 0 : TITLES[group].length + (isCounted(group) ? MORE_ROOM : 0));
    // The last few characters are not filled with whatever is short enough.
    if (cost > room && passage && weight < 0) cutOff = Math.max(cutOff, weight - 1.5);
    if (cost > room || (passage && weight < Math.max(cutOff, passage.role === "user" ? cutOff : LEAST_WEIGHT))) {
      continue;
    }
    if (group === "failure" && item !== failedCommand && !failedCommand!.chosen) continue;
    room -= cost;
    item.chosen = true;
    opened.add(group);
  }
}

function byWorth(items: Item[]): number[] {
  const worths = items.map(({ weight, text, passage }) =>
    passage ? weight - COST_OF_DOUBLING * Math.log2(Math.max(text.length, 50) / 100) : weight
  );
  return [...items.keys()].sort((a, b) => worths[b]! - worths[a]!);
}

function isCounted(group: Group): boolean {
  return group === "files" || group === "tasks" || group === "notes";
}

function layOut(group: Group, items: Item[], total: number): string {
  const more = total > items.length ? ` (+${total - items.length} more)` : "";
  const title = TITLES[group];
  if (group === "files") return title + items.map(({ text }) => text).join(", ") + more;
  const lines = byMessage(items);
  if (group === "failure") return title + lines.join("\n  ");
  return title.endsWith(" ") ? title + lines.join(" … ") : `${title}\n- ${lines.join("\n- ")}${more}`;
}

function byMessage(items: Item[]): string[] {
  const runs: Item[][] = [];
  for (const item of items) {
    const before = runs.at(-1)?.at(-1)?.passage;
    if (before && before.offset === item.passage?.offset && before.turn === item.passage.turn) runs.at(-1)!.push(item);
    else runs.push([item]);
  }
  return runs.map((run) => run[0]!.passage ? joinSentences(run.map(({ passage }) => passage!)) : run[0]!.text);
}

function itemsOf({ fold: open, worktree, notes = [], changes = [], neighbours = [] }: Subject): Item[] {
  const view = weighed(open);
  const { fold } = view;
  const listed = (group: Group, texts: string[], first: number, step: number) =>
    texts.map((text, index): Item => ({ group, text, weight: first - index * step }));
  const tasks = (fold.plan?.tasks ?? []).filter(({ status }) => status !== "done");
  const subagents = fold.subagents.map((result): Item => {
    const unreported = result.at >= (fold.lastReply?.at ?? 0) && result.offset > (fold.lastReply?.offset ?? -1);
    return {
      group: "subagents",
      text: `${result.task}: ${clip(result.text, unreported ? 800 : 240)}`,
      weight: unreported ? 1 : -3.5,
    };
  });
  return [
    ...sentenceItems(view),
    ...listed("notes", notes.toReversed(), 6, 0.3).reverse(),
    ...listed("tasks", tasks.map(({ text, status }) => status === "active" ? `${text} (in progress)` : text), 3, 0.4),
    ...fileItems(fold, worktree),
    ...failureItems(fold),
    ...subagents,
    ...listed("changes", changes, 4, 0.5),
    ...listed("neighbours", neighbours, -1, 0.7),
  ];
}

function sentenceItems({ fold, goals, companions, passages, unanswered }: Weighed): Item[] {
  const groupOf = (passage: Passage): Group => {
    const { role, turn } = passage;
    if (isOfLastReply(passage, fold)) return "reply";
    if (isAgents(passage)) return role === "dead-end" ? "deadEnds" : "agent";
    if (turn === goals.at(-1)?.turn) return "goal";
    if (goals.some((goal) => goal.turn === turn)) return "earlierGoal";
    if (turn === fold.turns) return "request";
    return turn === companions.at(-1) ? "goal" : companions.includes(turn) ? "earlierGoal" : "user";
  };
  const items = passages.map((passage): Item => ({
    group: groupOf(passage),
    text: passage.text,
    weight: passage.weight,
    passage,
  }));
  // The goal and a request that still waits for its answer are always shown, even if too short to count as sentences.
  const musts: [Group, Request | undefined][] = [["goal", goals.at(-1)], [
    "request",
    unanswered ? fold.requests.at(-1) : undefined,
  ]];
  for (const [group, request] of musts) {
    if (!request || (group === "request" && goals.includes(request))) continue;
    const [best] = items.filter((item) => item.group === group && item.passage?.turn === request.turn).sort((a, b) =>
      b.weight - a.weight
    );
    if (best) best.weight = group === "goal" ? 10 : 5;
    else items.unshift({ group, text: request.text, weight: group === "goal" ? 10 : 5 });
  }
  return items;
}

// The files that were edited most and last come first, and a test comes after what it tests.
function fileItems({ files, turns }: Fold, worktree: string): Item[] {
  const heat = files.map(({ path, edits, lastTurn }, index) =>
    Math.log2(Math.min(edits, 4)) * 0.7 + 2.5 / (1 + (turns - lastTurn) / 3) - Number(isTestFile(path)) + index / 1_000
  );
  const order = heat.toSorted((a, b) => b - a);
  return files.map(({ path }, index) => {
    return {
      group: "files",
      text: shortenWithin(worktree, path),
      weight: 2 - 1.7 * Math.log2(1 + order.indexOf(heat[index]!)),
    };
  });
}

function failureItems(fold: Fold): Item[] {
  const failure = mainFailure(fold);
  if (!failure) return [];
  const age = fold.turns - failure.turn;
  const weight = 5 - Math.min(age, 30) / 5;
  const stale = fold.files.some((file) =>
    file.lastTurn > failure.turn || (file.lastTurn === failure.turn && file.offset > failure.offset)
  );
  const facts = [failure.exitCode !== 0 && `exit ${failure.exitCode}`, stale && "not run since the last edit"].filter(
    Boolean,
  );
  const text = failure.command + (facts.length > 0 ? ` (${facts.join("; ")})` : "");
  return [
    { group: "failure", text, weight },
    ...failure.lines.map((line, index): Item => ({
      group: "failure",
      text: line,
      weight: weight - LINE_PENALTIES[failure.ranks[index]!]!,
    })),
  ];
}
