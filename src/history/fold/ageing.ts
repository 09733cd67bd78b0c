// Keeps a fold bounded. A turn stays whole for a while, since a rewind can make it the last one again.
import type { Reply, Turn } from "./types.ts";
import { wordCount } from "./words.ts";
import { shorten } from "./worth.ts";

/** What is left of a turn once so many have followed it. */
const STAGES = [
  { age: 6, prompt: 1_500, outcome: 1_500, remarks: 4, files: 40 },
  { age: 24, prompt: 600, outcome: 400, remarks: 1, files: 12 },
];
const TURN_LIMIT = 100;
const REMARK_LENGTH = 600;
const PLAN_LENGTH = 2_000;
/** Of the replies before a turn's last one: the latest few, and the most telling of the others. */
const [LATEST_REMARKS, EARLIER_REMARKS] = [4, 6];

/** After a reply was added. */
export function limitReplies(turn: Turn): void {
  const former = turn.replies.at(-2);
  if (former) former.text = shorten(former.text, former.isPlan ? PLAN_LENGTH : 2 * REMARK_LENGTH);
  const latest = turn.replies.splice(-1 - LATEST_REMARKS);
  turn.replies = [...mostTelling(turn.replies, EARLIER_REMARKS), ...latest];
}

/** After a turn was added. */
export function ageTurns(turns: Turn[]): Turn[] {
  return limitTurns(turns.map((turn, index) => {
    const stage = STAGES.find(({ age }) => age === turns.length - 1 - index);
    return stage ? shrink(turn, stage) : turn;
  }));
}

/** Two lists of turns as one that is no larger than either may be. */
export function joinTurns(earlier: Turn[], later: Turn[]): Turn[] {
  const turns = [...earlier, ...later];
  return limitTurns(turns.map((turn, index) => {
    const stage = index < earlier.length && STAGES.findLast(({ age }) => age <= turns.length - 1 - index);
    return stage ? shrink(turn, stage) : turn;
  }));
}

function shrink(turn: Turn, stage: typeof STAGES[number]): Turn {
  const cut = (length: number) => (reply: Reply) => ({ ...reply, text: shorten(reply.text, length) });
  return {
    ...turn,
    prompt: shorten(turn.prompt, stage.prompt),
    replies: [
      ...mostTelling(turn.replies.slice(0, -1), stage.remarks).map(cut(Math.min(REMARK_LENGTH, stage.outcome))),
      ...turn.replies.slice(-1).map(cut(stage.outcome)),
    ],
    files: turn.files.slice(-stage.files),
    checks: turn.checks.slice(-stage.remarks),
    subagents: turn.subagents?.slice(-stage.remarks),
  };
}

// Running commentary is short. Findings are longer, and follow a setback.
function mostTelling(replies: Reply[], count: number): Reply[] {
  const weight = ({ text, isPlan, followsSetback }: Reply) => text.length * (isPlan ? 4 : followsSetback ? 2 : 1);
  const kept = replies.toSorted((a, b) => weight(b) - weight(a)).slice(0, count);
  return replies.filter((reply) => kept.includes(reply));
}

// The old turns with the shortest prompts go first: "go on" before any rule.
function limitTurns(turns: Turn[]): Turn[] {
  if (turns.length <= TURN_LIMIT) return turns;
  const old = turns.slice(1, -STAGES.at(-1)!.age - 1).map((turn) => ({
    turn,
    words: Math.min(wordCount(turn.prompt), 30),
  }));
  const dropped = old.sort((a, b) => a.words - b.words).slice(0, turns.length - TURN_LIMIT).map(({ turn }) => turn);
  return turns.filter((turn) => !dropped.includes(turn));
}
