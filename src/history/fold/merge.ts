// An earlier conversation's fold and a later one's, as one.
import { isOfLastReply } from "./digest.ts";
import type { Source } from "../../core/entry.ts";
import { type Failure, forgetFixed, isRerun } from "./failures.ts";
import { type Fold, settled } from "./fold.ts";
import { addPassages } from "./passages.ts";
import { isSpared, limitRequests, VOCABULARY_LIMIT } from "./turn.ts";
import { knows, learn, NO_WORDS } from "./words.ts";

/** What was the next step stays in view for a while after a later reply has taken its place. */
const FORMER_NEXT_STEP_BONUS = 3;

/** A settled copy in which everything says which conversation it is from. */
export function bequeath(open: Fold, conversation: string): Fold {
  const fold = settled(open);
  const stamp = <T extends Source>(item: T): T => ({ conversation, ...item });
  return {
    ...fold,
    passages: fold.passages.map(stamp),
    requests: fold.requests.map(stamp),
    files: fold.files.map(stamp),
    failures: fold.failures.map(stamp),
    subagents: fold.subagents.map(stamp),
    lastReply: fold.lastReply && stamp(fold.lastReply),
    plan: fold.plan && stamp(fold.plan),
  };
}

/** `own` as if it had been said after `earlier`, in one conversation. */
export function merge(earlier: Fold, own: Fold): Fold {
  const shift = earlier.turns;
  const later = <T extends { turn: number }>(item: T): T => ({ ...item, turn: item.turn + shift });
  const asSaidLater = <T extends { newWords: string }>(request: T): T => {
    const newWords = request.newWords.split(" ").filter((stem) => stem && !knows(earlier.vocabulary, stem));
    return { ...request, newWords: learn(NO_WORDS, newWords, VOCABULARY_LIMIT) };
  };
  const passages = earlier.passages.map((passage) => {
    const wasNextStep = own.lastReply && own.files.length === 0 && passage.closing && isOfLastReply(passage, earlier);
    return wasNextStep ? { ...passage, weight: passage.weight + FORMER_NEXT_STEP_BONUS } : passage;
  });
  const merged: Fold = {
    ...own,
    turns: shift + own.turns,
    turn: own.turn && asSaidLater(own.turn),
    startedAt: earlier.startedAt,
    lastAt: own.lastAt || earlier.lastAt,
    branch: own.branch ?? earlier.branch,
    passages: addPassages(passages, own.passages.map(later), isSpared(earlier)),
    requests: limitRequests([...earlier.requests, ...own.requests.map(later).map(asSaidLater)]),
    lastReply: own.lastReply ?? earlier.lastReply,
    vocabulary: learn(earlier.vocabulary, own.vocabulary.split(" ").filter(Boolean), VOCABULARY_LIMIT),
    plan: own.plan ?? earlier.plan,
    files: mergeFiles(earlier, own),
    failures: earlier.failures,
    subagents: [...earlier.subagents, ...own.subagents].slice(-10),
  };
  const isAmong = (commands: string[]) => (failure: Failure) => commands.some((command) => isRerun(command, failure));
  const failedAgain = isAmong(own.failures.map(({ command }) => command));
  forgetFixed(merged, earlier.failures.filter(isAmong(own.passed)).filter((failure) => !failedAgain(failure)));
  merged.failures = [...merged.failures.filter((failure) => !failedAgain(failure)), ...own.failures.map(later)].slice(
    -6,
  );
  return merged;
}

function mergeFiles(earlier: Fold, own: Fold): Fold["files"] {
  const files = new Map(earlier.files.map((file) => [file.path, file]));
  for (const file of own.files) {
    const { edits = 0, firstTurn = file.firstTurn + earlier.turns } = files.get(file.path) ?? {};
    files.delete(file.path);
    files.set(file.path, { ...file, edits: edits + file.edits, firstTurn, lastTurn: file.lastTurn + earlier.turns });
  }
  return [...files.values()].slice(-120);
}
