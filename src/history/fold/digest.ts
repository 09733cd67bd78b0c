// The one view of a fold that the checkpoint, the heartbeat and re-entry all read. Everything in it is a quotation.
import { clip } from "../../platform/text.ts";
import type { Quote, Source, Task } from "../../core/entry.ts";
import { type EditedFile, type Failure, type Fold, settled } from "./fold.ts";
import { companionOf, goalsOf } from "./goal.ts";
import { isAgents, joinSentences, type Passage } from "./passages.ts";
import type { Request } from "./turn.ts";

export { holdsWork } from "./goal.ts";

export interface Ranked extends Quote {
  /** Higher is kept longer when room is short. */
  weight: number;
}

export interface Digest {
  /** The request that began the work. */
  origin?: Quote;
  /** The request in force: the origin, unless the user turned to something else. */
  goal?: Quote;
  /** The goal and, if it was told over two prompts, the other one, in order. */
  goalPrompts: Quote[];
  /** Goals that a later one replaced, oldest first. */
  earlierGoals: Quote[];
  /** The user's constraints, corrections and requests, in order. */
  instructions: Ranked[];
  /** What the agent reported about the changes it made, in order. */
  decisions: Ranked[];
  /** What the agent said about attempts that failed or were taken back, in order. */
  deadEnds: Ranked[];
  /** The agent's other statements: findings and answers, in order. */
  findings: Ranked[];
  tasks: (Task & Source)[];
  /** The newest failure that no later run fixed. */
  failure?: Failure;
  /** Absolute paths, the latest edit last. */
  files: EditedFile[];
  latestRequest?: Quote;
  /** Whether the agent had not answered the latest request. */
  unanswered: boolean;
  lastReply?: Quote;
  /** The end of the last reply, where agents say what comes next. It may only be a closing remark. */
  next?: Quote;
  /** Each quote is a subagent's result. */
  subagents: (Quote & { task: string })[];
  /** One quote for each turn that is still known, in order. */
  timeline: Quote[];
}

/** The sentences of a fold with their final weights: what is recent, or set a goal, counts for more. */
export interface Weighed {
  fold: Fold;
  goals: Request[];
  /** For each goal, the turn that tells the rest of it. */
  companions: (number | undefined)[];
  passages: Passage[];
  unanswered: boolean;
}

const LAST_REPLY_BONUS = 2;
const RECENT_BONUS = 1;
const COMPANION_BONUS = 0.5;
const SUPERSEDED_PENALTY = 1.5;
/** The last reply already deals with the latest request. */
const ANSWERED_PENALTY = 0.7;

/** What is always wanted is lifted above all else, and keeps its order. */
const lifted = (weight: number, floor: number) => floor + weight / 4;

export function weighed(open: Fold): Weighed {
  const fold = settled(open);
  const goals = goalsOf(fold);
  const goalTurn = goals.at(-1)?.turn;
  const companions = goals.map((goal) => companionOf(goal, goals, fold));
  const unanswered = open.turn?.replied === false;
  // A side question may have come after the next step was stated.
  const lastWorkTurn = fold.requests.findLast(({ acted }) => acted)?.turn ?? 0;
  const finalWeight = (passage: Passage) => {
    const { role, turn, weight, closing } = passage;
    if (!isAgents(passage)) {
      if (turn === fold.turns && unanswered) return lifted(weight, 1);
      if (turn === goalTurn) return lifted(weight, 0);
      if (role === "pasted") return -Infinity;
      if (goals.some((goal) => goal.turn === turn)) return Math.max(weight, lifted(weight, -0.7));
      if (turn === companions.at(-1)) return weight + COMPANION_BONUS;
      return turn === fold.turns ? weight - ANSWERED_PENALTY : weight;
    }
    if (isOfLastReply(passage, fold)) return closing ? lifted(weight, 1.5) : weight + LAST_REPLY_BONUS;
    if (closing && turn >= lastWorkTurn && turn === fold.turns - 1) return Math.max(weight, lifted(weight, -1));
    return weight + RECENT_BONUS / (1 + fold.turns - turn) -
      (goals.length > 1 && turn < goalTurn! ? SUPERSEDED_PENALTY : 0);
  };
  const passages = fold.passages.map((passage) => ({ ...passage, weight: finalWeight(passage) }))
    .filter(({ weight }) => weight > -Infinity)
    .sort((a, b) => a.turn - b.turn || a.offset - b.offset || a.index - b.index);
  return { fold, goals, companions, passages, unanswered };
}

export function digestOf(open: Fold): Digest {
  const { fold, goals, companions, passages, unanswered } = weighed(open);
  const said = (...roles: Passage["role"][]) => passages.filter(({ role }) => roles.includes(role));
  const whole = (request: Request) =>
    joined(said("user", "pasted").filter(({ turn }) => turn === request.turn)) ?? quoteOf(request);
  const ranked = (some: Passage[]) => some.map((passage) => ({ ...quoteOf(passage), weight: passage.weight }));
  const { tasks = [], ...planned } = fold.plan ?? { offset: 0, at: 0 };
  const [goal, latest] = [goals.at(-1), fold.requests.at(-1)];
  return {
    origin: goals[0] && whole(goals[0]),
    goal: goal && whole(goal),
    goalPrompts: fold.requests.filter(({ turn }) => turn === goal?.turn || turn === companions.at(-1)).map(whole),
    earlierGoals: goals.slice(0, -1).map(whole),
    instructions: ranked(said("user").filter(({ turn }) => !goals.some((request) => request.turn === turn))),
    decisions: ranked(said("decision")),
    deadEnds: ranked(said("dead-end")),
    findings: ranked(said("finding")),
    tasks: tasks.map((task) => ({ ...planned, ...task })),
    failure: mainFailure(fold),
    files: fold.files,
    latestRequest: latest && whole(latest),
    unanswered,
    lastReply: fold.lastReply,
    next: joined(passages.filter((passage) => passage.closing && isOfLastReply(passage, fold)).slice(-2)),
    subagents: fold.subagents,
    timeline: fold.requests.map(quoteOf),
  };
}

export function isOfLastReply(passage: Passage, { lastReply }: Fold): boolean {
  return isAgents(passage) && passage.offset === lastReply?.offset && passage.conversation === lastReply.conversation;
}

/** The newest failure of the work itself, unless it is much older than the newest of all. */
export function mainFailure({ failures }: Fold): Failure | undefined {
  const newest = failures.at(-1);
  return failures.findLast(({ testsEdit, turn }) => testsEdit && newest!.turn - turn <= 4) ?? newest;
}

function quoteOf({ text, offset, at, conversation }: Quote): Quote {
  return { text, offset, at, ...(conversation && { conversation }) };
}

function joined(passages: Passage[]): Quote | undefined {
  return passages[0] && quoteOf({ ...passages[0], text: clip(joinSentences(passages), 900) });
}
