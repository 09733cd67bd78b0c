// One turn: a prompt and what the agent did about it. A reply is weighed by what happened just before it, and the
// prompt by what the whole turn made of it.
import { clip, oneLine } from "../../platform/text.ts";
import type { Quote, Source } from "../../core/entry.ts";
import { errorLinesOf } from "./error_lines.ts";
import type { Fold } from "./fold.ts";
import { addPassages, type Passage } from "./passages.ts";
import { isQuestion, type Message, readMessage, type Sentence } from "./sentences.ts";
import { promptPassages, replyPassages } from "./signs.ts";
import { knows, learn, NO_WORDS, stemsOf, substanceOf, type Vocabulary } from "./words.ts";

export interface Turn extends Source {
  /** `novel` is the share of a sentence's words that were new to the conversation. */
  sentences: (Sentence & { novel: number })[];
  /** The most telling line of a log in the prompt. */
  pasted?: string;
  /** The prompt's stems that were new to the conversation. */
  newWords: Vocabulary;
  /** The stems of the agent's replies, commands and paths. */
  response: Vocabulary;
  /** Whether any tool ran. */
  acted: boolean;
  edits: number;
  replied: boolean;
  /** The latest command, if no edit has followed it. */
  lastRun?: string;
  sinceReply: Stretch;
}

/** What happened between two replies. */
export interface Stretch {
  edited?: boolean;
  newFile?: boolean;
  failed?: "once" | "again";
  fixed?: boolean;
  retreated?: boolean;
  /** The files edited before the last run, and whether one of them was edited again after it. */
  tried: string[];
  untried: string[];
  /** Stems of commands that were new to the conversation. */
  ran: Vocabulary;
  busy?: boolean;
}

/** A closed turn's prompt, in short. */
export interface Request extends Quote {
  turn: number;
  /** Of its sentences that are not questions. */
  substance: number;
  /** Of all of them. */
  fullSubstance: number;
  newWords: Vocabulary;
  /** Of the turns that followed it closely, those that came back to those words. */
  echoes: number;
  /** The start of the turn's `response`; kept for the opening turns, by which a conversation is placed. */
  response?: Vocabulary;
  acted: boolean;
  edits: number;
}

export const VOCABULARY_LIMIT = 9_000;
const TURN_VOCABULARY_LIMIT = 3_000;
const REQUEST_LIMIT = 60;
const FILE_LIMIT = 120;
export const ECHO_TURNS = 10;
export const OPENING_TURNS = 5;
/** The least that a prompt must say to change the goal. */
export const LEAST_SUBSTANCE = 4;

export function openTurn(fold: Fold, text: string, source: Source): void {
  const message = readMessage(text);
  const stems = message.sentences.map((sentence) => stemsOf(sentence.text));
  const isNew = (stem: string) => !knows(fold.vocabulary, stem);
  fold.turns++;
  fold.turn = {
    ...source,
    sentences: message.sentences.map((sentence, index) => ({
      ...sentence,
      novel: stems[index]!.filter(isNew).length / (stems[index]!.length || 1),
    })),
    pasted: message.pasted.length > 0
      ? errorLinesOf(message.pasted.join("\n")).find(({ rank }) => rank === 0)?.text
      : undefined,
    newWords: learn(NO_WORDS, [...new Set(stems.flat())].filter(isNew).slice(0, 40), TURN_VOCABULARY_LIMIT),
    response: NO_WORDS,
    acted: false,
    edits: 0,
    replied: false,
    sinceReply: emptyStretch(),
  };
  fold.vocabulary = learn(fold.vocabulary, [...new Set(stems.flat())], VOCABULARY_LIMIT);
}

export function noteReply(fold: Fold, text: string, source: Source): void {
  const message = readMessage(text);
  if (message.sentences.length + message.tasks.length === 0) return;
  const turn = currentTurn(fold, source);
  const prose = message.sentences.filter((sentence) => !message.tasks.some((task) => task.text === sentence.text));
  const stems = stemsOf(message.sentences.map((sentence) => sentence.text).join(" "));
  fold.passages = addPassages(fold.passages, replyPassages(fold, turn, prose, source), isSpared(fold));
  fold.vocabulary = learn(fold.vocabulary, stems, VOCABULARY_LIMIT);
  fold.lastReply = { ...source, text: clip(oneLine(text), 600) };
  Object.assign(turn, {
    replied: true,
    sinceReply: emptyStretch(),
    response: learn(turn.response, stems, TURN_VOCABULARY_LIMIT),
  });
  keepCheckBoxes(fold, message, source);
}

export function noteEdit(fold: Fold, path: string, source: Source): void {
  const turn = act(fold, source, path.split(/[\\/]/).slice(-2).join(" "));
  const earlier = fold.files.find((file) => file.path === path);
  const stretch = turn.sinceReply;
  const isNewSource = !earlier && !isTestFile(path);
  turn.edits++;
  turn.lastRun = undefined;
  stretch.edited = true;
  stretch.newFile ||= isNewSource;
  stretch.untried = [...stretch.untried, path].slice(-8);
  const file = {
    ...source,
    path,
    edits: (earlier?.edits ?? 0) + 1,
    firstTurn: earlier?.firstTurn ?? fold.turns,
    lastTurn: fold.turns,
  };
  fold.files = [...fold.files.filter((other) => other !== earlier), file].slice(-FILE_LIMIT);
}

export function noteRun(
  fold: Fold,
  command: string,
  result: "looked" | "passed" | "fixed" | "failed" | "failed again" | "undid",
): void {
  const stretch = act(fold, { offset: 0, at: fold.lastAt }, command).sinceReply;
  if (result === "looked") return;
  fold.turn!.lastRun = command;
  stretch.ran = learn(stretch.ran, stemsOf(command).filter((stem) => !knows(fold.vocabulary, stem)), 400);
  if (result === "undid") stretch.retreated = true;
  else if (result === "fixed") Object.assign(stretch, { fixed: true, failed: undefined });
  else if (result !== "passed") stretch.failed = result === "failed" ? "once" : "again";
  if (stretch.untried.length > 0) Object.assign(stretch, { tried: stretch.untried, untried: [] });
}

export function closeTurn(fold: Fold): void {
  const { turn } = fold;
  if (!turn) return;
  fold.turn = undefined;
  if (turn.sentences.length === 0 && !turn.pasted) return;
  const substance = (sentences: Turn["sentences"]) => substanceOf(stemsOf(sentences.map(({ text }) => text).join(" ")));
  const said = `${turn.response}${stemsOf(turn.sentences.map(({ text }) => text).join(" ")).join(" ")} `;
  const isEchoed = ({ newWords }: Request) =>
    newWords.split(" ").filter((stem) => stem && knows(said, stem)).length >= (newWords.length > 40 ? 2 : 1);
  const request: Request = {
    offset: turn.offset,
    at: turn.at,
    turn: fold.turns,
    text: clip(turn.sentences.map(({ text }) => text).join(" ") || turn.pasted!, 200),
    substance: substance(turn.sentences.filter(({ text }) => !isQuestion(text))),
    fullSubstance: substance(turn.sentences),
    newWords: turn.newWords,
    echoes: 0,
    ...(fold.turns <= OPENING_TURNS && { response: turn.response.slice(0, turn.response.lastIndexOf(" ", 600) + 1) }),
    acted: turn.acted,
    edits: turn.edits,
  };
  if (request.substance < LEAST_SUBSTANCE && fold.turns > OPENING_TURNS) request.newWords = NO_WORDS;
  const withEcho = (old: Request) =>
    fold.turns - old.turn <= ECHO_TURNS && isEchoed(old) ? { ...old, echoes: old.echoes + 1 } : old;
  fold.requests = limitRequests([...fold.requests.map(withEcho), request]);
  fold.passages = addPassages(fold.passages, promptPassages(turn, fold.turns), isSpared(fold));
}

/** Drops the slightest. The first few may hold the goal, and the last few are the present. */
export function limitRequests(requests: Request[]): Request[] {
  if (requests.length <= REQUEST_LIMIT) return requests;
  const dropped = requests.slice(4, -12).sort((a, b) => a.substance - b.substance).slice(
    0,
    requests.length - REQUEST_LIMIT,
  );
  return requests.filter((request) => !dropped.includes(request));
}

/** The opening prompts are never thinned out. */
export function isSpared({ requests }: Fold): (passage: Passage) => boolean {
  return ({ role, turn }) => role === "user" && turn <= (requests[2]?.turn ?? Infinity);
}

function act(fold: Fold, source: Source, words: string): Turn {
  const turn = currentTurn(fold, source);
  fold.toolCalls++;
  turn.acted = turn.sinceReply.busy = true;
  turn.response = learn(turn.response, stemsOf(words), TURN_VOCABULARY_LIMIT);
  return turn;
}

// A transcript may begin in mid-turn, as after `rouse forget`.
function currentTurn(fold: Fold, source: Source): Turn {
  if (!fold.turn) {
    openTurn(fold, "", source);
    fold.turns--;
  }
  return fold.turn!;
}

function keepCheckBoxes(fold: Fold, { tasks }: Message, source: Source): void {
  if (tasks.length === 0 || (fold.plan && !fold.plan.inProse)) return;
  fold.plan = {
    ...source,
    inProse: true,
    tasks: tasks.slice(0, 60).map((task) => ({ ...task, text: clip(task.text, 240) })),
  };
}

export function isTestFile(path: string): boolean {
  return /test|spec|fixture/i.test(path.split(/[\\/]/).slice(-2).join("/"));
}

function emptyStretch(): Stretch {
  return { tried: [], untried: [], ran: NO_WORDS };
}
