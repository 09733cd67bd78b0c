// How much a sentence is worth to someone who resumes the work, from its place in the conversation and from how much
// it says. No word of any language is looked for. A weight is the log-odds that the sentence holds a needed fact.

/** Each sign is between 0 and 1. */
export const USER_WEIGHTS = {
  base: -2.9,
  /** How much it says. */
  substance: 3.4,
  question: -2.4,
  /** The only sentence of its prompt that says anything: mostly a request that was then carried out. */
  alone: -1.3,
  /** The last sentence of a prompt that was answered without an edit: a question without its mark. */
  merelyAnswered: -0.7,
  /** The prompt asks a question elsewhere. */
  besideQuestion: -1,
  /** How much the whole prompt says. */
  promptSubstance: 0,
  /** The share of its words that are new to the conversation. */
  novel: -1.9,
  /** The share of its words that the agent's turn took up. */
  takenUp: -1.8,
  /** How much less of it was taken up than of the prompt's most answered sentence: an aside for later. */
  passedOver: 0.7,
  /** How many of its words are new to the conversation. */
  newWords: 3.4,
  /** It says nothing new, far into a long conversation. */
  routine: -2.2,
  /** The turn edited something. */
  ledToEdit: 0.1,
  /** The turn ran no tool at all. */
  onlyTalk: -0.2,
  /** The turn went back into the files of the turn before: a correction. */
  corrects: -0.1,
  /** The turn edited a file for the first time: a request for the next piece. */
  opensFile: 0.3,
  /** It has several clauses, as a rule with its reason has. */
  clauses: 1.1,
  /** It holds an identifier or a number. */
  specific: 0.1,
  besidePaste: -1,
  opensPrompt: -1.6,
  closesPrompt: -0.5,
  listed: -0.8,
};

export const AGENT_WEIGHTS = {
  base: -8.2,
  substance: 3.1,
  question: 0,
  /** Edits came since the reply before. */
  afterEdit: -0.7,
  /** One of them was to a new file that is not a test. */
  afterNewFile: 1.6,
  /** Something was tried and taken back. */
  afterRetreat: 1.8,
  /** A failure that is still open came since the reply before. */
  afterFailure: -0.2,
  /** A failure was fixed since the reply before. */
  afterFix: 0.6,
  /** The prompt was a question. */
  answersQuestion: 0.7,
  /** Only tools ran after it, so it announced them. */
  interim: 1.2,
  opensReply: -0.6,
  opensAfterRetreat: 2,
  closesReply: -0.2,
  novel: 0.5,
  /** It brings in a new identifier, as the name of a library or a setting. */
  namesSomethingNew: 2.5,
  /** It shares a new word with the commands just run. */
  namesWhatRan: -1.4,
  /** How many of its words are new to the conversation. */
  newWords: 2.9,
  /** It says nothing new, far into a long conversation. */
  routine: -0.2,
  /** It has several clauses, as a choice with its reason has. */
  clauses: 0.5,
  /** It takes up a word that the prompt brought in, after a run: the verdict on the user's idea. */
  judgesIdea: 1.1,
  /** It takes up the message of a failure since the reply before. */
  explainsFailure: 1.3,
  /** The same program ran more than once with no edit between: alternatives were compared. */
  afterComparison: 1.1,
  /** It follows the first edits of the conversation. */
  afterFirstEdits: 1.2,
  /** How much the prompt said. */
  promptSubstance: -1.3,
  /** It is mostly figures: a measurement. */
  figures: 0.5,
  /** How early in the work it was said, when the approach is chosen. */
  early: 0.3,
  /** How much the whole reply says. */
  replySubstance: 1,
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
