// An earlier conversation's turns and a later one's, as one conversation.
import type { Source } from "../../core/entry.ts";
import { joinTurns } from "./ageing.ts";
import { answeredIn } from "./answer.ts";
import type { Fold, Turn } from "./types.ts";
import { lastReply, turnCount } from "./views.ts";

/** A copy in which everything says which conversation it is from. */
export function stamped(fold: Fold, conversation: string): Fold {
  const stamp = <T extends Source>(item: T): T => ({ conversation, ...item });
  const turns = fold.turns.map((turn): Turn => ({
    ...stamp(turn),
    replies: turn.replies.map(stamp),
    files: turn.files.map(stamp),
    checks: turn.checks.map(stamp),
    plan: turn.plan && stamp(turn.plan),
    subagents: turn.subagents?.map(stamp),
  }));
  return { ...fold, turns, summary: fold.summary && stamp(fold.summary), templateLines: undefined };
}

/** `own` as if it had been said after `earlier`. */
export function merge(earlier: Fold, own: Fold): Fold {
  const shown = lastReply(earlier)?.text ?? "";
  const later = own.turns.map((turn, index) => ({
    ...turn,
    number: turn.number + turnCount(earlier),
    // Its first "yes" answers the last reply that it was shown.
    answered: turn.answered ?? (index === 0 ? answeredIn(shown, turn.prompt) : undefined),
  }));
  return {
    ...own,
    turns: joinTurns(earlier.turns, later),
    startedAt: earlier.startedAt,
    lastAt: own.lastAt || earlier.lastAt,
    branch: own.branch ?? earlier.branch,
    summary: own.summary ?? earlier.summary,
  };
}
