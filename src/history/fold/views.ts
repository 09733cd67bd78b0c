// Plain facts about a list of turns.
import type { PlanItem, Quote, Source } from "../../core/entry.ts";
import type { EditedFile, Fold, Turn } from "./types.ts";
import { isQuestion, wordCount } from "./words.ts";

const FILE_LIMIT = 120;
/** Looking this much up is work, even with nothing edited. */
const WORKING_CALLS = 6;
const STATEMENT_WORDS = 6;

/** Those that were dropped count too. */
export function turnCount({ turns }: Pick<Fold, "turns">): number {
  return turns.at(-1)?.number ?? 0;
}

/** Each file once, the latest edit last. */
export function editedFiles({ turns }: Pick<Fold, "turns">): EditedFile[] {
  const files = new Map<string, EditedFile>();
  for (const file of turns.flatMap((turn) => turn.files)) {
    files.delete(file.path);
    files.set(file.path, file);
  }
  return [...files.values()].slice(-FILE_LIMIT);
}

export function lastReply({ turns }: Pick<Fold, "turns">): Quote | undefined {
  return turns.findLast(({ replies }) => replies.length > 0)?.replies.at(-1);
}

/** The agent's latest to-do list. */
export function latestPlan({ turns }: Pick<Fold, "turns">): (PlanItem & Source)[] {
  const { items = [], ...source } = turns.findLast(({ plan }) => plan)?.plan ?? { offset: 0, at: 0 };
  return items.map((item) => ({ ...source, ...item }));
}

export function openItems(fold: Pick<Fold, "turns">): (PlanItem & Source)[] {
  return latestPlan(fold).filter(({ status }) => status !== "done");
}

/** False for an empty conversation, a side question, or a run without a user that edited nothing. */
export function holdsWork(fold: Pick<Fold, "turns" | "isHeadless">): boolean {
  if (fold.isHeadless) return fold.turns.some(({ files }) => files.length > 0);
  const isWork = ({ files, plan, subagents, checks }: Turn) =>
    files.length > 0 || plan || subagents || checks.some(({ failure }) => failure);
  const calls = fold.turns.reduce((sum, { toolCalls }) => sum + toolCalls, 0);
  // What the user took the trouble to spell out counts too, unless it was answered in one go.
  const statements = fold.turns.filter(({ prompt }) => wordCount(prompt) >= STATEMENT_WORDS && !isQuestion(prompt));
  const isTold = statements.length >= (fold.turns.at(-1)?.isClosed && calls < 3 ? 2 : 1);
  return turnCount(fold) > 0 && (fold.turns.some(isWork) || turnCount(fold) >= 5 || calls >= WORKING_CALLS || isTold);
}
