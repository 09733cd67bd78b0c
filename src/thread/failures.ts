// Which commands are still failing. A failure goes when a later run of the same thing succeeds, and takes along every
// sentence that quotes it.
import { printable } from "../platform/text.ts";
import { redact } from "../state/redact.ts";
import { isProbe, sharesWords, supersedes, undoesWork } from "./commands.ts";
import type { Entry, Source } from "./entry.ts";
import { type ErrorLine, errorLinesOf, gistOf } from "./error_lines.ts";
import type { Fold } from "./fold.ts";
import { noteRun } from "./turn.ts";

export interface Failure extends Source {
  command: string;
  exitCode: number;
  /** The lines of its output that say the most, in their order. */
  lines: string[];
  /** For each line, 0 for the most telling. */
  ranks: number[];
  turn: number;
  /** Whether it was run to try an edit, and so is about the work itself. */
  testsEdit: boolean;
}

type Command = Extract<Entry, { kind: "command" }>;

const BAD_INVOCATION =
  /command not found|no such (?:file|task|command|option)|no tests (?:found|ran)|missing script|no rule to make|(?:unknown|unrecognized|invalid) (?:command|option|flag|argument)|^usage:/i;
const FAILURE_LIMIT = 6;
const PASSED_LIMIT = 16;
const INTERRUPTED = 130;
/** A shorter message could be part of any sentence. */
const SHORTEST_GIST = 16;

export function noteCommand(fold: Fold, { command, output, exitCode }: Command, source: Source): void {
  if (isProbe(command) || exitCode === INTERRUPTED) return noteRun(fold, command, "looked");
  const replaced = fold.failures.filter((failure) =>
    supersedes(command, failure.command, failure.lines.join("\n")) || wasMistyped(failure, command, fold)
  );
  const others = fold.failures.filter((failure) => !replaced.includes(failure));

  if (exitCode !== 0) {
    const lines = errorLinesOf(redact(printable(output)));
    const testsEdit = (fold.turn?.edits ?? 0) > 0 || replaced.some((failure) => failure.testsEdit);
    fold.failures = [...others, { ...source, command, exitCode, ...columnsOf(lines), turn: fold.turns, testsEdit }]
      .slice(-FAILURE_LIMIT);
    return noteRun(fold, command, replaced.length > 0 ? "failed again" : "failed");
  }
  // A pipe hides the exit code, but not the error.
  if (command.includes("|") && replaced.some((failure) => gistsOf(failure).some((gist) => output.includes(gist)))) {
    return noteRun(fold, command, "failed again");
  }
  fold.passed = [...fold.passed.filter((earlier) => earlier !== command), command].slice(-PASSED_LIMIT);
  if (undoesWork(command)) {
    // An experiment that failed and was taken back is a dead end, not a failure to fix.
    const abandoned = (failure: Failure) => failure.turn === fold.turns && fold.turn?.sinceReply.failed === "once";
    fold.failures = others.filter((failure) => !abandoned(failure) || failure !== others.at(-1));
    return noteRun(fold, command, "undid");
  }
  forgetFixed(fold, replaced);
  noteRun(fold, command, replaced.length > 0 ? "fixed" : "passed");
}

// The command itself was wrong, and the next one is the agent's second try.
function wasMistyped({ command, lines, turn }: Failure, next: string, fold: Fold): boolean {
  return turn === fold.turns && command === fold.turn?.lastRun && sharesWords(command, next) &&
    lines.some((line) => BAD_INVOCATION.test(line));
}

export function forgetFixed(fold: Fold, fixed: Failure[]): void {
  if (fixed.length === 0) return;
  const gists = fixed.flatMap(gistsOf);
  const quotesOne = (text: string) => gists.some((gist) => text.includes(gist));
  fold.failures = fold.failures.filter((failure) =>
    !fixed.includes(failure) && !quotesOne(failure.lines[failure.ranks.indexOf(0)] ?? "")
  );
  fold.passages = fold.passages.filter(({ role, text }) => role === "user" || !quotesOne(text));
  if (fold.turn?.pasted && quotesOne(fold.turn.pasted)) fold.turn = { ...fold.turn, pasted: undefined };
}

function gistsOf({ lines }: Failure): string[] {
  return lines.map(gistOf).filter((gist) => gist.length >= SHORTEST_GIST);
}

function columnsOf(lines: ErrorLine[]): Pick<Failure, "lines" | "ranks"> {
  return { lines: lines.map(({ text }) => text), ranks: lines.map(({ rank }) => rank) };
}
