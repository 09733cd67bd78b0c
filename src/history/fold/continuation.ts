// Whether a conversation carries on the work that it was shown at its start. The agent saw that work and understood
// the prompt, so what it then did and said tells more than the prompt alone.
import { type Fold, settled } from "./fold.ts";
import { goalsOf } from "./goal.ts";
import { OPENING_TURNS, type Request } from "./turn.ts";
import { knows, shareKnown, stemsOf, substanceOf, type Vocabulary } from "./words.ts";

const FIRST_FILES = 8;

/** Judged by the turns up to its first edit, and by its first few files. */
export function continues(open: Fold, earlier: Fold): boolean {
  const own = settled(open);
  const firstEdit = own.requests.slice(0, OPENING_TURNS).findIndex(({ edits }) => edits > 0);
  const opening = own.requests.slice(0, firstEdit < 0 ? OPENING_TURNS : firstEdit + 1);
  if (
    opening.length === 0 ||
    own.failures.some(({ command }) => earlier.failures.some((failure) => failure.command === command))
  ) return true;

  const goal = goalsOf({ ...own, requests: opening })[0]!;
  const said = own.passages.filter(({ role, turn }) => role === "user" && turn === goal.turn).map(({ text }) => text);
  const asked = stemsOf(said.join(" ") || goal.text);
  const responses = opening.filter(({ turn }) => turn >= goal.turn).map(({ response }) => response).join("");
  const answered = [...new Set(responses.split(" "))].filter(Boolean);
  const edited = own.files.toSorted((a, b) => a.firstTurn - b.firstTurn).slice(0, FIRST_FILES);
  const shared = edited.filter(({ path }) => earlier.files.some((file) => file.path === path)).length;
  const core = coreOf(earlier);
  const onTopic = shareKnown(core + usersWordsOf(earlier), asked);
  /** Words of the earlier work that the agent brought up by itself. */
  const recalled = answered.filter((stem) => knows(core, stem) && !asked.includes(stem)).length;
  /** Words of a subject of the prompt's own that the agent took up. */
  const ownSubject = asked.filter((stem) => !knows(earlier.vocabulary, stem) && answered.includes(stem)).length;

  if (opening.some((request) => request.turn <= goal.turn && saysOnlyGoOn(request, earlier))) return true;
  if (shared > 1) return true;
  if (shared === 1) {
    return edited.length === 1
      ? ownSubject < 3 || onTopic >= 0.25 || recalled > 2
      : ownSubject === 0 || recalled > ownSubject;
  }
  if (recalled >= 2 && recalled >= answered.length * 0.2 && recalled >= ownSubject) return true;
  if (onTopic >= 0.6 && ownSubject < 2) return true;
  if (ownSubject > 0) return onTopic >= 0.5 && recalled >= ownSubject;
  const goalWords = vocabularyOf([goalsOf(earlier).at(-1)?.text ?? ""]);
  const namesGoal = asked.filter((stem) => knows(goalWords, stem)).length >= Math.max(2, asked.length * 0.4);
  // Not answered yet, or answered without a word of the prompt.
  if (edited.length === 0 && own.lastReply === undefined) return substanceOf(asked) <= 2 || onTopic >= 0.3;
  return recalled > 1 || namesGoal || (edited.length === 0 && goal.substance > 0 && substanceOf(asked) <= 2);
}

// A word or two that set the agent to work, and that name nothing in that work.
function saysOnlyGoOn({ text, fullSubstance, acted, response = "" }: Request, earlier: Fold): boolean {
  const stems = stemsOf(text);
  const namesSomething = stems.some((stem) => knows(response, stem) && !knows(earlier.vocabulary, stem));
  const hasName = /\d|\b(?!OK)[A-Z]{2}/.test(text);
  const words = text.split(" ").length;
  return acted && fullSubstance <= 1.2 && !hasName &&
    (words === 1 || stems.length === 0 || (words <= 3 && !namesSomething));
}

// The words of its goal and its open ends: what an agent would name when it takes the work up.
function coreOf(fold: Fold): Vocabulary {
  const { plan, files, failures, lastReply } = fold;
  return vocabularyOf([
    goalsOf(fold).at(-1)?.text ?? "",
    ...plan?.tasks.filter(({ status }) => status !== "done").map(({ text }) => text) ?? [],
    ...files.slice(-8).map(({ path }) => path.split(/[\\/]/).at(-1)!.replace(/\.\w+$/, "")),
    ...failures.slice(-1).flatMap(({ lines }) => lines),
    lastReply?.text ?? "",
  ]);
}

function usersWordsOf({ passages }: Fold): Vocabulary {
  return vocabularyOf(passages.filter(({ role, weight }) => role === "user" && weight > -2).map(({ text }) => text));
}

function vocabularyOf(texts: string[]): Vocabulary {
  return ` ${stemsOf(texts.join(" ")).join(" ")} `;
}
