// How much a sentence is worth to someone who resumes the work, from its place in the conversation and from how much
// it says. No word of any language is looked for. A weight is the log-odds that the sentence holds a needed fact.

/** Each sign is between 0 and 1. */
export const USER_WEIGHTS = {
  base: -3.5,
  /** How much it says. */
  substance: 5.1,
  question: -2.9,
  /** The only sentence of its prompt that says anything: mostly a request that was then carried out. */
  alone: -2.5,
  /** The prompt asks a question elsewhere. */
  besideQuestion: -0.4,
  /** How much the whole prompt says. */
  promptSubstance: -0.7,
  /** The share of its words that are new to the conversation. */
  novel: -2.6,
  /** The share of its words that the agent's turn took up. */
  takenUp: -0.9,
  /** How many of its words are new to the conversation. */
  newWords: 3.2,
  /** It says nothing new, far into a long conversation. */
  routine: -2.5,
  /** The turn edited something. */
  ledToEdit: 0.6,
  /** The turn edited a file for the first time: a request for the next piece. */
  opensFile: 0.4,
  /** It has several clauses, as a rule with its reason has. */
  clauses: 1,
  besidePaste: -2,
  opensPrompt: -2,
  closesPrompt: 0.3,
  /** The last of several sentences, later in the work: mostly what to do now. */
  closesLongerPrompt: -2.2,
  /** It holds quotation marks: someone else's words, or a message. */
  quotes: -2,
  /** No earlier turn edited anything: the ground rules are being laid. */
  beforeWork: 0.5,
  listed: -0.7,
};

export const AGENT_WEIGHTS = {
  base: -8.2,
  substance: 1.9,
  /** Edits came since the reply before. */
  afterEdit: -0.9,
  /** One of them was to a new file that is not a test. */
  afterNewFile: 1.1,
  /** Something was tried and taken back. */
  afterRetreat: 1.7,
  /** A failure that is still open came since the reply before. */
  afterFailure: 0.5,
  /** The prompt was a question. */
  answersQuestion: 0.4,
  opensReply: -0.2,
  opensAfterRetreat: 2.2,
  novel: -0.5,
  /** It holds an identifier. */
  namesSomething: 1.3,
  /** It brings in a new identifier, as the name of a library or a setting. */
  namesSomethingNew: 1,
  /** It shares a new word with the commands just run. */
  namesWhatRan: 1.5,
  /** How many of its words are new to the conversation. */
  newWords: 2,
  /** It has several clauses, as a choice with its reason has. */
  clauses: 0.3,
  /** It takes up a word that the prompt brought in, after a run: the verdict on the user's idea. */
  judgesIdea: 0.8,
  /** It follows the first edits of the conversation. */
  afterFirstEdits: 0.8,
  /** How much the prompt said. */
  promptSubstance: -0.6,
  /** How many long words it brings in. */
  newTerms: 1.2,
  /** It is mostly figures: a measurement. */
  figures: 0.3,
  /** How early in the work it was said, when the approach is chosen. */
  early: 3.1,
  /** Said in the first turn, which mostly surveys what is there. */
  firstTurn: -1.9,
  /** How much the whole reply says. */
  replySubstance: 1.1,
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
