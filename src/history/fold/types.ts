// What is kept of a conversation: a list of turns. Tasks, the goal and all else that is shown are derived from it.
import type { PlaceEntry, PlanItem, Quote, Source } from "../../core/entry.ts";

export interface Fold extends Omit<PlaceEntry, "kind" | "at"> {
  /** Oldest first. They shrink with age, and in a very long conversation the slightest are dropped. */
  turns: Turn[];
  compactions: number;
  startedAt: number;
  lastAt: number;
  /** The host's latest summary, shortened. */
  summary?: Quote;
  /** Fingerprints of the lines of long prompts, by which a template is known when it comes again. */
  templateLines?: string[];
}

/** A prompt and what the agent did about it. */
export interface Turn extends Source {
  /** From 1, counting the turns that were dropped too. 0 for what came before the first prompt. */
  number: number;
  /** What the user typed. Empty for a saved prompt that was run without words, and before the first prompt. */
  prompt: string;
  /** The most telling lines of a log in the prompt. */
  pasted?: string;
  /** The agent's words that a short prompt answers. */
  answered?: Answered;
  /** Set when the prompt is the host's own goal. */
  isGoal?: boolean;
  replies: Reply[];
  /** Whether the last thing in it is a reply, and no tool call. */
  isClosed: boolean;
  toolCalls: number;
  /** The latest edit last. */
  files: EditedFile[];
  /** The latest result of each check, in the order run. */
  checks: Check[];
  /** Set when the work was committed, pushed or put up for review after the last edit. */
  isShipped?: boolean;
  /** What has happened since the last reply or check, which tells what the next one is about. */
  since?: "edit" | "setback";
  plan?: Source & { items: PlanItem[] };
  subagents?: (Quote & { task: string })[];
}

export interface Answered {
  /** The options that the prompt picks, the question of a dialog, or how the reply before the prompt ended. */
  kind: "option" | "dialog" | "offer";
  text: string;
}

export interface Reply extends Quote {
  /** A plan that was put to the user for approval. */
  isPlan?: boolean;
  /** Said right after a check failed or a change was taken back. */
  followsSetback?: boolean;
}

export interface EditedFile extends Source {
  /** Absolute. */
  path: string;
}

export interface Check extends Source {
  command: string;
  /** Absent when it passed. */
  failure?: Failure;
}

export interface Failure {
  /** 0 when a pipe hid it. */
  exitCode: number;
  /** The lines of the output that say the most, the most telling first. */
  lines: string[];
}

export function emptyFold(): Fold {
  return { turns: [], compactions: 0, startedAt: 0, lastAt: 0 };
}

export function emptyTurn(source: Source, number: number): Turn {
  return { ...source, number, prompt: "", replies: [], isClosed: false, toolCalls: 0, files: [], checks: [] };
}
