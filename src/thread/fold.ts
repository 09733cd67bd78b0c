// The thread as a fold over transcript entries: bounded, redacted, and the same however the entries are split.
import { clip, head, oneLine, printable } from "../platform/text.ts";
import { redact } from "../state/redact.ts";
import type { Entry, Quote, Source, Task } from "./entry.ts";

export interface Fold {
  turns: number;
  compactions: number;
  startedAt: number;
  lastAt: number;
  cwd?: string;
  branch?: string;
  session?: string;
  forkedFrom?: string;
  subagent?: boolean;
  prompts: Quote[];
  lastReply?: Quote;
  plan?: Source & { tasks: Task[] };
  files: EditedFile[];
  failures: Failure[];
  subagents: (Quote & { task: string })[];
}

export interface EditedFile extends Source {
  path: string;
}

export interface Failure extends Source {
  command: string;
  exitCode: number;
  /** The lines of its output that say the most. */
  lines: string[];
}

export function emptyFold(): Fold {
  return { turns: 0, compactions: 0, startedAt: 0, lastAt: 0, prompts: [], files: [], failures: [], subagents: [] };
}

export function applyEntry(fold: Fold, entry: Entry, offset: number): void {
  const source = { offset, at: entry.at ?? fold.lastAt };
  const quote = (text: string) => ({ ...source, text: clip(oneLine(redact(printable(head(text, 64_000)))), 1_000) });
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
      fold.turns++;
      fold.prompts.push(quote(entry.text));
      if (fold.prompts.length > 20) fold.prompts.splice(1, 1);
      return;
    case "reply":
      fold.lastReply = quote(entry.text);
      return;
    case "command": {
      const command = quote(entry.command).text;
      fold.failures = fold.failures.filter((failure) => failure.command !== command).slice(-4);
      const lines = entry.output.trim().split("\n").slice(-3).map((line) => quote(line).text);
      if (entry.exitCode) fold.failures.push({ ...source, command, exitCode: entry.exitCode, lines });
      return;
    }
    case "edit":
      fold.files = [
        ...fold.files.filter(({ path }) => !entry.paths.includes(path)),
        ...entry.paths.map((path) => ({ ...source, path })),
      ]
        .slice(-100);
      return;
    case "plan":
      fold.plan = {
        ...source,
        tasks: entry.tasks.slice(0, 50).map((task) => ({ ...task, text: quote(task.text).text })),
      };
      return;
    case "subagent":
      fold.subagents = [...fold.subagents, { ...quote(entry.result), task: quote(entry.task).text }].slice(-10);
      return;
    case "compaction":
      fold.compactions++;
  }
}
