// How much a sentence is worth to someone who resumes the work, from its place in the conversation and from how much
// it says. No word of any language is looked for. A weight is the log-odds that the sentence holds a needed fact.

/** Each sign is between 0 and 1. */
export const USER_WEIGHTS = {
  base: -4.1,
  /** How much it says. */
  substance: 5.6,
  question: -2.9,
  /** The only sentence of its prompt that says anything: mostly a request that was then carried out. */
  alone: -1.8,
  /** The prompt asks a question elsewhere. */
  besideQuestion: -0.4,
  /** How much the whole prompt says. */
  promptSubstance: -0.1,
  /** The share of its words that are new to the conversation. */
  novel: -2.4,
  /** The share of its words that the agent's turn took up. */
  takenUp: -1,
  /** How many of its words are new to the conversation. */
  newWords: 2.8,
  /** It says nothing new, far into a long conversation. */
  routine: -2.8,
  /** The turn edited something. */
  ledToEdit: 0.7,
  /** It has several clauses, as a rule with its reason has. */
  clauses: 0.9,
  besidePaste: -1.8,
  opensPrompt: -1.7,
  closesPrompt: 0.2,
  /** The last of several sentences, later in the work: mostly what to do now. */
  closesLongerPrompt: -1.7,
  /** It holds quotation marks: someone else's words, or a message. */
  quotes: -2.1,
  listed: -0.4,
};

export const AGENT_WEIGHTS = {
  base: -9.1,
  substance: 2,
  /** Edits came since the reply before. */
  afterEdit: -0.9,
  /** One of them was to a new file that is not a test. */
  afterNewFile: 1.1,
  /** Something was tried and taken back. */
  afterRetreat: 1.6,
  /** A failure that is still open came since the reply before. */
  afterFailure: 0.4,
  /** The prompt was a question. */
  answersQuestion: 0.2,
  opensReply: -0.2,
  opensAfterRetreat: 2.3,
  novel: -0.5,
  /** It holds an identifier. */
  namesSomething: 1.3,
  /** It brings in a new identifier, as the name of a library or a setting. */
  namesSomethingNew: 0.5,
  /** It shares a new word with the commands just run. */
  namesWhatRan: 1.4,
  /** How many of its words are new to the conversation. */
  newWords: 2.3,
  /** It has several clauses, as a choice with its reason has. */
  clauses: 0.7,
  /** It takes up a word that the prompt brought in, after a run: the verdict on the user's idea. */
  judgesIdea: 0.6,
  /** It follows the first edits of the conversation. */
  afterFirstEdits: 0.4,
  /** How much the prompt said. */
  promptSubstance: -0.8,
  /** How many long words it brings in. */
  newTerms: 0.7,
  /** It is mostly figures: a measurement. */
  figures: 0.3,
  /** How early in the work it was said, when the approach is chosen. */
  early: 3.8,
  /** Said in the first turn, which mostly surveys what is there. */
  firstTurn: -2.1,
  /** How much the whole reply says. */
  replySubstance: 2.4,
  listed: -1.1,
};

export type Signs<Weights> = Partial<Record<keyof Weights, number | boolean>>;

export function weigh<Weights extends Record<string, number>>(weights: Weights, signs: Signs<Weights>): number {
  let sum = 0;
  for (const name in signs) sum += weights[name]! * Number(signs[name]);
  return Math.round(sum * 100) / 100;
}

/** From 0 for no words towards 1, reaching a half at `typical` words. */
export function saturate(substance: number, typical: number): number {
  return substance / (substance + typical);
}
