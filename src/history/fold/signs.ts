// Reads the signs that weights.ts weighs off a prompt or a reply.
import type { Source } from "../../core/entry.ts";
import type { Fold } from "./fold.ts";
import type { Passage } from "./passages.ts";
import { isQuestion, type Sentence } from "./sentences.ts";
import type { Turn } from "./turn.ts";
import { AGENT_WEIGHTS, saturate, USER_WEIGHTS, weigh } from "./weights.ts";
import { knows, shareKnown, sizeOf, stemsOf, substanceOf } from "./words.ts";

interface Measured {
  index: number;
  stems: string[];
  substance: number;
}

const IDENTIFIER =
  /`[^`]{1,80}`|\b[A-Za-z][A-Za-z\d]{0,40}(?:[_./=][A-Za-z]|[a-z][A-Z]|[A-Z\d]{2})[\w.-]{0,40}| --?[a-z][\w-]{2,40}/g;
const LONG_WORD = /[^\s!-@]{9,}/g;
const PASTED_WEIGHT = -8;
/** A statement that the agent only acknowledged, with no tool and few words, can hardly be anything but a standing rule. */
const ACKNOWLEDGED_BONUS = 3;
const ACKNOWLEDGEMENT_LENGTH = 40;
/** For a few words that name nothing, as in "Let me take a look". */
const CHATTER_PENALTY = 3.5;

export function promptPassages(turn: Turn, number: number): Passage[] {
  const source = { offset: turn.offset, at: turn.at, turn: number };
  // "No mocks." is as short as filler, but filler has no new word in it.
  const said = withSubstance(turn.sentences).filter(({ substance, novel }) => substance >= (novel > 0 ? 1.2 : 1.7));
  const total = said.reduce((sum, { substance }) => sum + substance, 0);
  const asks = turn.sentences.some(({ text }) => isQuestion(text));
  const bonus = turn.replied && !turn.acted && !asks && turn.response.length < ACKNOWLEDGEMENT_LENGTH
    ? ACKNOWLEDGED_BONUS
    : 0;
  const passages = said.map(({ text, listed, lead, novel, stems, substance, index }, nth): Passage => {
    const closesPrompt = nth === said.length - 1;
    const weight = weigh(USER_WEIGHTS, {
      base: 1,
      substance: saturate(substance, 6),
      question: isQuestion(text),
      alone: said.length === 1,
      besideQuestion: asks && !isQuestion(text),
      promptSubstance: saturate(total, 14),
      novel,
      takenUp: shareKnown(turn.response, stems),
      newWords: saturate(novel * substanceOf(stems), 3),
      routine: routineOf(novel * substanceOf(stems), number),
      ledToEdit: turn.edits > 0,
      clauses: /[,;，、；]/.test(text),
      besidePaste: turn.pasted !== undefined,
      opensPrompt: index === 0,
      closesPrompt,
      closesLongerPrompt: closesPrompt && nth > 0 ? saturate(number, 8) : 0,
      quotes: /["«“「]/.test(text),
      listed,
    });
    return {
      ...source,
      text,
      ...(lead && { lead }),
      role: "user",
      index,
      weight: weight + (substance >= 2.5 ? bonus : 0),
    };
  });
  const pasted: Passage[] = turn.pasted
    ? [{ ...source, text: turn.pasted, role: "pasted", index: 99, weight: PASTED_WEIGHT }]
    : [];
  return [...passages, ...pasted];
}

export function replyPassages(fold: Fold, turn: Turn, sentences: Sentence[], source: Source): Passage[] {
  const { edited, newFile, failed, fixed, retreated, tried, untried, ran } = turn.sinceReply;
  const asked = substanceOf(stemsOf(turn.sentences.map(({ text }) => text).join(" ")));
  // Editing, running, and editing the same file again without another run is how an attempt is taken back.
  const afterRetreat = Boolean(
    retreated || (failed === "again" && edited) || (!fixed && untried.some((path) => tried.includes(path))),
  );
  const role = afterRetreat && (retreated || failed) ? "dead-end" : edited && !failed ? "decision" : "finding";
  const said = withSubstance(sentences).filter(({ substance }) => substance >= 2.5);
  const total = said.reduce((sum, { substance }) => sum + substance, 0);
  const closingParagraph = said.findLast(({ substance }) => substance >= 4)?.paragraph;
  const isNew = (stem: string) => !knows(fold.vocabulary, stem);
  const names = said.map(({ text }) => text.match(IDENTIFIER)?.join(" ") ?? "");
  const news = names.map((identifiers) => stemsOf(identifiers).some(isNew));
  return said.map(({ text, listed, lead, paragraph, stems, substance, index }, nth): Passage => {
    const weight = weigh(AGENT_WEIGHTS, {
      base: 1,
      substance: saturate(substance, 8),
      afterEdit: edited ?? false,
      afterNewFile: newFile ?? false,
      afterRetreat,
      afterFailure: failed !== undefined,
      answersQuestion: turn.sentences.some((sentence) => isQuestion(sentence.text)),
      opensReply: nth === 0,
      opensAfterRetreat: nth === 0 && afterRetreat,
      novel: 1 - shareKnown(fold.vocabulary, stems),
      namesSomething: names[nth] !== "",
      namesSomethingNew: news[nth],
      namesWhatRan: stems.some((stem) => knows(ran, stem)),
      newWords: saturate(substanceOf(stems.filter(isNew)), 5),
      clauses: Math.min(2, text.match(/[,;:，、；] ?\D/g)?.length ?? 0) / 2,
      judgesIdea: turn.acted && !turn.replied && asked < 8 && stems.some((stem) => knows(turn.newWords, stem)),
      afterFirstEdits: turn.edits > 0 && fold.files.every(({ firstTurn }) => firstTurn === fold.turns),
      promptSubstance: saturate(asked, 8),
      newTerms: saturate(stemsOf(text.match(LONG_WORD)?.join(" ") ?? "").filter(isNew).length, 2),
      figures: Math.min(1, (text.match(/\d[\d.,]*/g)?.length ?? 0) / 3),
      early: 1 - saturate(fold.turns - 1, 6),
      firstTurn: fold.turns <= 1,
      replySubstance: saturate(total, 25),
      listed,
    });
    return {
      ...source,
      text,
      role,
      turn: fold.turns,
      index,
      weight: weight - (substanceOf(stems) < 4 && !news[nth] && role !== "dead-end" ? CHATTER_PENALTY : 0),
      ...(lead && { lead }),
      ...(paragraph === closingParagraph && { closing: true }),
    };
  });
}

function routineOf(newWords: number, turn: number): number {
  return (1 - saturate(newWords, 1)) * saturate(turn, 20);
}

function withSubstance<T extends { text: string }>(sentences: T[]): (T & Measured)[] {
  return sentences.map((sentence, index) => {
    const stems = stemsOf(sentence.text);
    return { ...sentence, index, stems, substance: sizeOf(sentence.text, stems) };
  });
}
