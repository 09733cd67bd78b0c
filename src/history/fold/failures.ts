// Which commands are still failing. A failure goes when a later run of the same thing succeeds, and takes along every
// sentence that quotes it.
import { printable } from "../../platform/text.ts";
import { redact } from "../../state/redact.ts";
import { isCheck, isProbe, removedNames, sharesWords, supersedes, undoesWork } from "./commands.ts";
import type { Entry, Source } from "../../core/entry.ts";
import { type ErrorLine, errorLinesOf, gistOf } from "./error_lines.ts";
import type { Fold } from "./fold.ts";
import { noteRun } from "./turn.ts";

export interface Failure extends Source {
  command: string;
  /** 0 when a pipe hid it. */
  exitCode: number;
  /** The lines of its output that say the most, in their order. */
  lines: string[];
  /** For each line, 0 for the most telling. */
  ranks: number[];
  turn: number;
  /** Whether it is a check, or was run to try an edit, and so is about the work itself. */
  testsEdit: boolean;
}

type Command = Extract<Entry, { kind: "command" }>;

const BAD_INVOCATION =
  /command not found|no such (?:file|task|command|option)|no tests (?:found|ran)|missing script|no rule to make|(?:unknown|unrecognized|invalid) (?:command|option|flag|argument)|^usage:/i;
const FAILING =
  /\b[1-9]\d{0,6} (?:failed|failing|failures?|errors?)\b|^ {0,8}(?:--- )?FAIL(?:ED)?\b|\berror(?:\[E| TS)\d/m;
const PASSING = /\b(?:pass(?:ed|ing)?|ok|success\w{0,5}|succeeded|0 (?:failed|failures|errors))\b/i;
const INSPECTING = /[^|]\|&? ?(?:[ef]?grep|rg|sed|awk|head) | --(?:dry-run|dump|print|explain)/;
const FAILURE_LIMIT = 6;
const PASSED_LIMIT = 16;
const INTERRUPTED = 130;
/** A shorter message could be part of any sentence. */
const SHORTEST_GIST = 16;

export function noteCommand(fold: Fold, { command, output, exitCode }: Command, source: Source): void {
  if (exitCode === 0) forgetRemoved(fold, command);
  if (isProbe(command) || exitCode === INTERRUPTED) return noteRun(fold, command, "looked");
  const replaced = fold.failures.filter((failure) => isRerun(command, failure) || wasMistyped(failure, command, fold));
  const others = fold.failures.filter((failure) => !replaced.includes(failure));

  if (exitCode !== 0 || hidesFailure(command, output, replaced)) {
    const lines = errorLinesOf(redact(printable(output)));
    const followsEdit = (fold.turn?.edits ?? 0) > 0 && fold.turn?.lastRun === undefined;
    const testsEdit = followsEdit || isCheck(command) || replaced.some((failure) => failure.testsEdit);
    const failure = { ...source, command, exitCode, ...columnsOf(lines), turn: fold.turns, testsEdit };
    fold.failures = [...others, failure].slice(-FAILURE_LIMIT);
    return noteRun(fold, command, replaced.length > 0 ? "failed again" : "failed");
  }
  if (provesNothing(command, output, replaced, fold)) return noteRun(fold, command, "looked");
  fold.passed = [...fold.passed.filter((earlier) => earlier !== command), command].slice(-PASSED_LIMIT);
  if (undoesWork(command)) {
    // An experiment that failed and was taken back is a dead end, not a failure to fix.
    const isAbandoned = fold.turn?.sinceReply.failed === "once" && fold.turn.lastRun === others.at(-1)?.command;
    fold.failures = isAbandoned ? others.slice(0, -1) : others;
    return noteRun(fold, command, "undid");
  }
  forgetFixed(fold, replaced);
  noteRun(fold, command, replaced.length > 0 ? "fixed" : "passed");
}

export function isRerun(command: string, failure: Failure): boolean {
  return supersedes(command, failure.command, failure.lines.join("\n"));
}

// A pipe or a following command hides the exit code, but not the error.
function hidesFailure(command: string, output: string, replaced: Failure[]): boolean {
  if (!/[|;]/.test(command)) return false;
  return replaced.some(({ lines, ranks }) => output.includes(lines[ranks.indexOf(0)] ?? "\0")) ||
    (isCheck(command) && FAILING.test(output));
}

// With nothing edited, a rerun through a filter or to dump details is a closer look, unless its output says more.
function provesNothing(command: string, output: string, replaced: Failure[], { files }: Fold): boolean {
  const isUntouched = (failure: Failure) =>
    failure.command !== command && files.every(({ offset }) => offset < failure.offset);
  return replaced.length > 0 && replaced.every(isUntouched) && INSPECTING.test(command) && !PASSING.test(output);
}

// What the agent removed itself is no longer its work, nor someone else's doing.
function forgetRemoved(fold: Fold, command: string): void {
  const names = /\b(?:rm|mv) /.test(command) ? removedNames(command) : [];
  if (names.length > 0) {
    fold.files = fold.files.filter(({ path }) => !names.some((name) => path === name || path.endsWith(`/${name}`)));
  }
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
