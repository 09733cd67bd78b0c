// The thread as a fold over transcript entries: bounded, redacted, and the same however the entries are split.
import { clip, oneLine, printable } from "../../platform/text.ts";
import { redact } from "../../state/redact.ts";
import { onlyWakes } from "../../core/wake_phrases.ts";
import { flatten } from "./commands.ts";
import type { Entry, Quote, Source, Task } from "../../core/entry.ts";
import { type Failure, noteCommand } from "./failures.ts";
import type { Passage } from "./passages.ts";
import { closeTurn, noteEdit, noteReply, noteRun, openTurn, type Request, type Turn } from "./turn.ts";
import { NO_WORDS, type Vocabulary } from "./words.ts";

export type { Failure } from "./failures.ts";

export interface Fold {
  turns: number;
  compactions: number;
  toolCalls: number;
  startedAt: number;
  lastAt: number;
  cwd?: string;
  branch?: string;
  session?: string;
  forkedFrom?: string;
  subagent?: boolean;
  /** The sentences worth keeping, in order. The open turn's prompt joins them when the turn closes. */
  passages: Passage[];
  /** One for each closed turn. In a long conversation the slightest are dropped. */
  requests: Request[];
  turn?: Turn;
  lastReply?: Quote;
  /** Every stem said so far. */
  vocabulary: Vocabulary;
  /** `inProse` marks check boxes in a reply, which never replace a plan tool's list. */
  plan?: Source & { tasks: Task[]; inProse?: boolean };
  /** The latest edit last. */
  files: EditedFile[];
  /** Those that no later run fixed, oldest first. */
  failures: Failure[];
  /** The latest commands that succeeded, which may have fixed an inherited failure. */
  passed: string[];
  subagents: (Quote & { task: string })[];
}

export interface EditedFile extends Source {
  path: string;
  edits: number;
  firstTurn: number;
  lastTurn: number;
}

const TASK_LIMIT = 60;
const SUBAGENT_LIMIT = 10;

export function emptyFold(): Fold {
  const counts = { turns: 0, compactions: 0, toolCalls: 0, startedAt: 0, lastAt: 0 };
  return {
    ...counts,
    passages: [],
    requests: [],
    vocabulary: NO_WORDS,
    files: [],
    failures: [],
    passed: [],
    subagents: [],
  };
}

export function applyEntry(fold: Fold, entry: Entry, offset: number): void {
  const source = { offset, at: entry.at ?? fold.lastAt };
  if (entry.kind !== "place" && entry.kind !== "compaction") {
    fold.startedAt ||= source.at;
    fold.lastAt = source.at;
  }
  switch (entry.kind) {
    case "place":
      fold.cwd ??= entry.cwd;
      fold.session ??= entry.session;
      fold.branch = entry.branch ?? fold.branch;
      fold.forkedFrom ??= entry.forkedFrom;
      fold.subagent ??= entry.subagent;
      return;
    case "prompt":
      if (entry.text.startsWith("[Rouse") || onlyWakes(entry.text)) return;
      closeTurn(fold);
      return openTurn(fold, safe(entry.text), source);
    case "reply":
      return noteReply(fold, safe(entry.text), source);
    case "command":
      return noteCommand(fold, { ...entry, command: brief(flatten(entry.command), 400) }, source);
    case "look":
      return noteRun(fold, "", "looked");
    case "edit":
      return entry.paths.forEach((path) => noteEdit(fold, brief(path, 1_000), source));
    case "plan":
      fold.plan = {
        ...source,
        tasks: entry.tasks.slice(0, TASK_LIMIT).map(({ text, status }) => ({ text: brief(text, 240), status })),
      };
      if (fold.turn) fold.turn.acted = true;
      return;
    case "subagent":
      fold.subagents.push({ ...source, task: brief(entry.task, 120), text: brief(entry.result, 800) });
      fold.subagents.splice(0, fold.subagents.length - SUBAGENT_LIMIT);
      return;
    case "compaction":
      fold.compactions++;
  }
}

/** The fold as it would be if its turn ended now. The original is left open. */
export function settled(fold: Fold): Fold {
  const copy = { ...fold, passages: [...fold.passages], requests: [...fold.requests] };
  closeTurn(copy);
  return copy;
}

function safe(text: string): string {
  return redact(printable(text));
}

function brief(text: string, length: number): string {
  return clip(oneLine(safe(text)), length);
}
