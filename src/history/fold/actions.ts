// What an edit or a command leaves in its turn.
import type { Entry, Source } from "../../core/entry.ts";
import { dirname, isAbsolute, resolve } from "../../platform/path.ts";
import { printable } from "../../platform/text.ts";
import { redact } from "../../state/redact.ts";
import { tidy } from "../../state/tidy.ts";
import { checkStepsOf, supersedes, verdictOf } from "./checks.ts";
import { type CommandStep, flatten, removalsOf, shipsWork, stepsOf, undoesWork } from "./commands.ts";
import { errorLinesOf, gistOf, showsError } from "./error_lines.ts";
import { CUT, sentencesOf } from "./sentences.ts";
import type { Check, Fold, Turn } from "./types.ts";
import { bothEnds } from "./worth.ts";

const FILE_LIMIT = 80;
const CHECK_LIMIT = 12;
/** How far back a check can be run again. */
const RECENT_TURNS = 4;
/** A shorter message could be part of any sentence. */
const SHORTEST_GIST = 16;
const TEMPORARY_FOLDER = /^(?:\/private)?\/(?:tmp|var\/tmp|var\/folders\/.+\/T)$|[\\/]AppData[\\/]Local[\\/]Temp$/;

export function addEdit(fold: Fold, turn: Turn, written: string, source: Source): void {
  const path = fold.cwd && isAbsolute(fold.cwd) && !isAbsolute(written) ? resolve(fold.cwd, written) : written;
  if (path === "" || (TEMPORARY_FOLDER.test(dirname(path)) && dirname(path) !== fold.cwd)) return;
  turn.files = [...turn.files.filter((file) => file.path !== path), { ...source, path }].slice(-FILE_LIMIT);
  turn.isShipped = undefined;
  turn.since = "edit";
}

export function addCommand(fold: Fold, turn: Turn, entry: Entry & { kind: "command" }, source: Source): void {
  const line = flatten(entry.command.slice(0, 8_000));
  const steps = stepsOf(line);
  if (entry.exitCode === 0) {
    followRemovals(fold, steps);
    turn.isShipped ||= shipsWork(steps) || undefined;
    if (undoesWork(steps)) return noteRetreat(turn);
  }
  if (checkStepsOf(steps, true).length === 0) return;
  const command = tidy(line, 400);
  const recent = fold.turns.slice(-RECENT_TURNS);
  const replaced = recent.flatMap(({ checks }) => checks).filter((check) =>
    check.failure && supersedes(command, check)
  );
  if (replaced.length === 0 && checkStepsOf(steps, turn.since === "edit").length === 0) return;

  const output = bothEnds(printable(entry.output));
  const repeatsError = replaced.flatMap(({ failure }) => failure!.lines.slice(0, 1))
    .some((error) => showsError(error) && output.includes(error));
  const verdict = steps.at(-1)!.isPiped && repeatsError ? "failed" : verdictOf(steps, entry.exitCode, output);
  if (!verdict) return;
  const failure = verdict === "failed" ? { exitCode: entry.exitCode, lines: errorLinesOf(redact(output)) } : undefined;
  const check: Check = { ...source, command, failure };
  turn.checks = [...turn.checks.filter((earlier) => earlier.command !== command), check].slice(-CHECK_LIMIT);
  turn.since = failure ? "setback" : undefined;
  if (!failure) dropQuotedErrors(recent, replaced);
}

// An experiment that failed and was taken back is no failure to fix.
function noteRetreat(turn: Turn): void {
  if (turn.since === "setback" && turn.checks.at(-1)?.failure && turn.files.length > 0) turn.checks.pop();
  turn.since = "setback";
}

// What the agent deleted or moved itself is not reported as someone else's doing.
function followRemovals(fold: Fold, steps: CommandStep[]): void {
  for (const { name, newName } of removalsOf(steps)) {
    for (const turn of fold.turns) {
      turn.files = turn.files.flatMap((file) => {
        if (file.path !== name && !file.path.endsWith(`/${name}`)) return [file];
        const folder = file.path.slice(0, -name.length) || fold.cwd;
        return newName && folder && isAbsolute(folder) ? [{ ...file, path: resolve(folder, tidy(newName)) }] : [];
      });
    }
  }
}

// An error that has been fixed must not come back as news, even where the agent quoted it.
function dropQuotedErrors(turns: Turn[], fixed: Check[]): void {
  const gists = fixed.flatMap(({ failure }) => failure!.lines.map(gistOf)).filter(({ length }) =>
    length >= SHORTEST_GIST
  );
  const quotesOne = (text: string) => gists.some((gist) => text.includes(gist));
  for (const turn of turns) {
    if (turn.pasted && quotesOne(turn.pasted)) turn.pasted = undefined;
    for (const reply of turn.replies.filter(({ text }) => quotesOne(text))) {
      for (const { text } of sentencesOf(reply.text)) {
        if (quotesOne(text)) reply.text = reply.text.replace(text.trim(), `\n${CUT}\n`);
      }
    }
  }
}
