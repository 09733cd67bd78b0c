// How much a sentence is worth to someone who resumes the work, from its place in the conversation and from how much
// it says. No word of any language is looked for. A weight is the log-odds that the sentence holds a needed fact.

/** Each sign is between 0 and 1. */
export const USER_WEIGHTS = {
  base: -3,
  /** How much it says. */
  substance: 3,
  question: -3,
  /** The only sentence of its prompt that says anything: mostly a request that was then carried out. */
  alone: -1,
  /** The last sentence of a prompt that was answered without an edit: a question without its mark. */
  merelyAnswered: -1,
  /** The prompt asks a question elsewhere. */
  besideQuestion: 0,
  /** How much the whole prompt says. */
  promptSubstance: 1,
  /** The share of its words that are new to the conversation. */
  novel: 0,
  /** The share of its words that the agent's turn took up. */
  takenUp: 0,
  /** The turn went back into the files of the turn before: a correction. */
  corrects: 0.5,
  /** The turn edited a file for the first time: a request for the next piece. */
  opensFile: 0,
  /** It has several clauses, as a rule with its reason has. */
  clauses: 0.5,
  /** It holds an identifier or a number. */
  specific: 0.5,
  besidePaste: -1,
  opensPrompt: 0,
  closesPrompt: 0,
  listed: 0,
};

export const AGENT_WEIGHTS = {
  base: -5,
  substance: 2,
  question: -1,
  /** Edits came since the reply before. */
  afterEdit: 1,
  /** One of them was to a new file that is not a test. */
  afterNewFile: 0.5,
  /** Something was tried and taken back. */
  afterRetreat: 2,
  /** A failure that is still open came since the reply before. */
  afterFailure: 0.5,
  /** A failure was fixed since the reply before. */
  afterFix: -0.5,
  /** The prompt was a question. */
  answersQuestion: -0.5,
  /** Only tools ran after it, so it announced them. */
  interim: -1,
  opensReply: 0.3,
  opensAfterRetreat: 1,
  closesReply: -0.3,
  novel: 0,
  /** It brings in a new identifier, as the name of a library or a setting. */
  namesSomethingNew: 0.7,
  /** It shares a new word with the commands just run. */
  namesWhatRan: 0,
  /** It is mostly figures: a measurement. */
  figures: -0.5,
  /** How early in the work it was said, when the approach is chosen. */
  early: 0.7,
  /** How much the whole reply says. */
  replySubstance: 0,
  listed: 0,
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
