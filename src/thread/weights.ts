// How much a sentence is worth to someone who resumes the work, from its place in the conversation and from how much
// it says. No word of any language is looked for. A weight is the log-odds that the sentence holds a needed fact.

/** Each sign is between 0 and 1. */
export const USER_WEIGHTS = {
  base: -3.2,
  /** How much it says. */
  substance: 4.4,
  question: -2.7,
  /** The only sentence of its prompt that says anything: mostly a request that was then carried out. */
  alone: -1.6,
  /** The prompt asks a question elsewhere. */
  besideQuestion: -0.5,
  /** How much the whole prompt says. */
  promptSubstance: -0.2,
  /** The share of its words that are new to the conversation. */
  novel: -2.4,
  /** The share of its words that the agent's turn took up. */
  takenUp: -1.3,
  /** How many of its words are new to the conversation. */
  newWords: 3,
  /** It says nothing new, far into a long conversation. */
  routine: -2.9,
  /** The turn edited something. */
  ledToEdit: 0.4,
  /** The turn ran no tool at all. */
  onlyTalk: -0.4,
  /** The turn edited a file for the first time: a request for the next piece. */
  opensFile: 0.6,
  /** It has several clauses, as a rule with its reason has. */
  clauses: 1.2,
  besidePaste: -1.2,
  opensPrompt: -2,
  closesPrompt: -0.5,
  listed: -0.9,
};

export const AGENT_WEIGHTS = {
  base: -9.1,
  substance: 2.9,
  /** Edits came since the reply before. */
  afterEdit: -0.6,
  /** One of them was to a new file that is not a test. */
  afterNewFile: 1.5,
  /** Something was tried and taken back. */
  afterRetreat: 1.9,
  /** A failure that is still open came since the reply before. */
  afterFailure: 0.3,
  /** A failure was fixed since the reply before. */
  afterFix: 0.4,
  /** The prompt was a question. */
  answersQuestion: 0.8,
  opensReply: -0.3,
  opensAfterRetreat: 1.7,
  closesReply: -0.4,
  novel: 0.3,
  /** It brings in a new identifier, as the name of a library or a setting. */
  namesSomethingNew: 2.2,
  /** It shares a new word with the commands just run. */
  namesWhatRan: 0.8,
  /** How many of its words are new to the conversation. */
  newWords: 2.5,
  /** It has several clauses, as a choice with its reason has. */
  clauses: 0.6,
  /** It takes up a word that the prompt brought in, after a run: the verdict on the user's idea. */
  judgesIdea: 1.1,
  /** It takes up the message of a failure since the reply before. */
  explainsFailure: 1,
  /** It follows the first edits of the conversation. */
  afterFirstEdits: 0.7,
  /** How much the prompt said. */
  promptSubstance: -1.4,
  /** Something was run that had not been run before, and nothing was edited: an experiment. */
  afterExperiment: -0.5,
  opensAfterExperiment: 0.7,
  /** Another sentence of the reply names something new, or judges the user's idea. */
  besideNews: 0.4,
  /** How many long words it brings in. */
  newTerms: 1.2,
  /** It is mostly figures: a measurement. */
  figures: 0.4,
  /** How early in the work it was said, when the approach is chosen. */
  early: 1.7,
  /** How much the whole reply says. */
  replySubstance: 1.4,
  listed: -0.9,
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
