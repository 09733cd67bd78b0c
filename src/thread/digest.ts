// The one view of a fold that the checkpoint, the heartbeat and re-entry all read. Everything in it is a quotation.
import type { Quote, Source, Task } from "./entry.ts";
import type { EditedFile, Failure, Fold } from "./fold.ts";

export interface Ranked extends Quote {
  /** Higher is kept longer when room is short. */
  weight: number;
}

export interface Digest {
  /** The request that began the work. */
  origin?: Quote;
  /** The request in force: the origin, unless the user turned to something else. */
  goal?: Quote;
  /** Goals that a later one replaced, oldest first. */
  earlierGoals: Quote[];
  /** The user's constraints, corrections and requests, in order. */
  instructions: Ranked[];
  /** What the agent reported about the changes it made, in order. */
  decisions: Ranked[];
  /** What the agent said about attempts that failed or were taken back, in order. */
  deadEnds: Ranked[];
  /** The agent's other statements: findings and answers, in order. */
  findings: Ranked[];
  tasks: (Task & Source)[];
  /** The newest failure that no later run fixed. */
  failure?: Failure;
  /** Absolute paths, the latest edit last. */
  files: EditedFile[];
  latestRequest?: Quote;
  /** Whether the agent had not answered the latest request. */
  unanswered: boolean;
  lastReply?: Quote;
  /** The end of the last reply, where agents say what comes next. It may only be a closing remark. */
  next?: Quote;
  /** Each quote is a subagent's result. */
  subagents: (Quote & { task: string })[];
  /** One quote for each turn that is still known, in order. */
  timeline: Quote[];
}

export function digestOf(fold: Fold): Digest {
  const [origin, ...later] = fold.prompts;
  const latestRequest = fold.prompts.at(-1);
  const { tasks = [], ...planned } = fold.plan ?? { offset: 0, at: 0 };
  return {
    origin,
    goal: origin,
    earlierGoals: [],
    instructions: later.map((quote, index) => ({ ...quote, weight: index })),
    decisions: [],
    deadEnds: [],
    findings: [],
    tasks: tasks.map((task) => ({ ...planned, ...task })),
    failure: fold.failures.at(-1),
    files: fold.files,
    latestRequest,
    unanswered: (latestRequest?.offset ?? -1) > (fold.lastReply?.offset ?? -1),
    lastReply: fold.lastReply,
    next: fold.lastReply,
    subagents: fold.subagents,
    timeline: fold.prompts,
  };
}

/** Whether there is work here to come back to, and not only a greeting or a side question. */
export function holdsWork(fold: Fold): boolean {
  return fold.files.length > 0 || fold.plan !== undefined || fold.turns > 2;
}
