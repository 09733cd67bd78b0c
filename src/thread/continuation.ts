// Whether a conversation carries on the work that it was shown at its start, and the two as one fold if it does.
import { supersedes } from "./commands.ts";
import { isOfLastReply } from "./digest.ts";
import type { Source } from "./entry.ts";
import { forgetFixed } from "./failures.ts";
import { type Fold, settled } from "./fold.ts";
import { addPassages } from "./passages.ts";
import { isSpared, limitRequests } from "./turn.ts";
import { knows, learn, NO_WORDS, shareKnown, stemsOf, substanceOf } from "./words.ts";

/** A prompt with no more to it than this names no subject of its own: "go on", "where were we?". */
const BARE = 2;
const BRIEF = 6;
const FIRST_FILES = 4;
const VOCABULARY_LIMIT = 9_000;
/** What was the next step stays in view for a while after a later reply has taken its place. */
const FORMER_NEXT_STEP_BONUS = 3;

/** Judged by how the conversation opens, so that the answer settles early and then stands. */
export function continues(open: Fold, earlier: Fold): boolean {
  const own = settled(open);
  const openingTurn = own.requests.find(({ acted, fullSubstance }) => acted || fullSubstance > BARE)?.turn ?? own.turns;
  const textOf = (isWanted: (role: string) => boolean) =>
    own.passages.filter(({ turn, role }) => turn <= openingTurn && isWanted(role)).map(({ text }) => text).join(" ");
  const asked = stemsOf(
    `${own.requests.find(({ turn }) => turn === openingTurn)?.text ?? ""} ${textOf((role) => role === "user")}`,
  );
  const answered = stemsOf(textOf((role) => role !== "user"));
  const edited = own.files.toSorted((a, b) => a.firstTurn - b.firstTurn).filter(({ firstTurn }, _, [first]) =>
    firstTurn <= first!.firstTurn
  )
    .slice(0, FIRST_FILES).map(({ path }) => path);
  const sameFiles = edited.filter((path) => earlier.files.some((file) => file.path === path)).length /
    (edited.length || 1);

  const topic = topicOf(earlier);
  const size = substanceOf(asked);
  const onTopic = shareKnown(topic, asked);
  const pathWords = learn(NO_WORDS, stemsOf(edited.map(fileName).join(" ")), VOCABULARY_LIMIT);
  const namesOtherWork = asked.some((stem) => knows(pathWords, stem) && !knows(topic, stem));
  if (namesOtherWork && sameFiles === 0 && onTopic < 0.5) return false;
  if (size <= BARE || onTopic >= 0.5) return true;
  if (size <= BRIEF) {
    return sameFiles >= 0.5 || retriesFailure(own, earlier) || shareKnown(earlier.vocabulary, answered) >= 0.5;
  }
  return onTopic >= 0.2 && (sameFiles >= 0.5 || retriesFailure(own, earlier) || onTopic >= 0.4);
}

// The words of its goal, its open ends and its files, and those that it kept coming back to.
function topicOf({ requests, plan, files, failures, lastReply, passages }: Fold): string {
  const texts = [
    ...passages.filter(({ role, weight }) => role === "user" && weight > -2).map(({ text }) => text),
    ...requests.slice(0, 3).map(({ text }) => text),
    ...plan?.tasks.map(({ text }) => text) ?? [],
    ...files.map(({ path }) => fileName(path)),
    ...failures.flatMap(({ lines }) => lines),
    lastReply?.text ?? "",
  ];
  return ` ${stemsOf(texts.join(" ")).join(" ")} `;
}

function retriesFailure(own: Fold, earlier: Fold): boolean {
  const commands = [...own.passed, ...own.failures.map(({ command }) => command)];
  return earlier.failures.some((failure) => commands.includes(failure.command));
}

function fileName(path: string): string {
  return path.split(/[\\/]/).at(-1)!.replace(/\.\w+$/, "");
}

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
  const passages = earlier.passages.map((passage) => {
    const wasNextStep = own.lastReply && own.files.length === 0 && passage.closing && isOfLastReply(passage, earlier);
    return wasNextStep ? { ...passage, weight: passage.weight + FORMER_NEXT_STEP_BONUS } : passage;
  });
  const merged: Fold = {
    ...own,
    turns: shift + own.turns,
    startedAt: earlier.startedAt,
    lastAt: own.lastAt || earlier.lastAt,
    branch: own.branch ?? earlier.branch,
    passages: addPassages(passages, own.passages.map(later), isSpared(earlier)),
    requests: limitRequests([...earlier.requests, ...own.requests.map(later)]),
    lastReply: own.lastReply ?? earlier.lastReply,
    vocabulary: learn(earlier.vocabulary, own.vocabulary.split(" ").filter(Boolean), VOCABULARY_LIMIT),
    plan: own.plan ?? earlier.plan,
    files: mergeFiles(earlier, own),
    failures: earlier.failures,
    subagents: [...earlier.subagents, ...own.subagents].slice(-10),
  };
  const isAmong = (commands: string[]) => (failure: Fold["failures"][number]) =>
    commands.some((command) => supersedes(command, failure.command, failure.lines.join("\n")));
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
