// What is kept of a conversation for searching: prompts, replies, commands, edited paths and error lines, redacted.
import type { Entry, Position } from "../../core/entry.ts";
import { onlyWakes } from "../../core/wake_phrases.ts";
import { clip, head, printable } from "../../platform/text.ts";
import { redact } from "../../state/redact.ts";
import { tidy } from "../../state/tidy.ts";
import { checkStepsOf, verdictOf } from "../fold/checks.ts";
import { flatten, stepsOf } from "../fold/commands.ts";
import { errorLinesOf } from "../fold/error_lines.ts";
import { bothEnds } from "../fold/worth.ts";
import { markOf } from "../forgotten_prompts.ts";

export interface Passage extends Position {
  /** An error follows its command. Of a host's summary only the `mark` is kept. */
  kind: "prompt" | "reply" | "command" | "error" | "edit" | "summary";
  /** 0 when the transcript does not say. */
  at: number;
  /** Of an edit: the path, from the worktree's top if it is inside. */
  text: string;
  /** Set on all but the first piece of a long message. */
  continues?: true;
  /** The fingerprint by which a fork's copy of a forgotten prompt is known. */
  mark?: string;
  /** Of a command, where that can be told. */
  verdict?: "passed" | "failed";
}

type PassageContent = Omit<Passage, "at" | "offset">;

const PASSAGE_LENGTH = 2_000;
const COMMAND_LENGTH = 600;
/** It would be found by every search for the same words. */
const OWN_SEARCH = /\brouse(?:\.exe)?["']? (?:search|why|read) /;

/** `nameOf` gives the name under which an edited file is kept. */
export function passagesOf(entry: Entry, nameOf: (path: string) => string): PassageContent[] {
  switch (entry.kind) {
    case "prompt": {
      const pieces = onlyWakes(entry.text) ? [] : piecesOf("prompt", entry.text);
      if (pieces[0]) pieces[0].mark = markOf(entry)![1];
      return pieces;
    }
    case "reply":
      return piecesOf("reply", entry.text);
    case "summary":
      return [{ kind: "summary", text: "", mark: markOf(entry)![1] }];
    case "edit":
      return entry.paths.filter(Boolean).map((path) => ({
        kind: "edit",
        text: tidy(nameOf(path)),
      }));
    case "command":
      return OWN_SEARCH.test(entry.command) ? [] : commandPassages(entry);
  }
  return [];
}

function commandPassages({ command, output: whole, exitCode }: Entry & { kind: "command" }): PassageContent[] {
  const line = redact(printable(head(command, 8_000))).trim();
  const steps = stepsOf(flatten(line));
  const isCheck = checkStepsOf(steps, false).length > 0;
  const output = isCheck || exitCode !== 0 ? printable(bothEnds(whole)) : "";
  const verdict = isCheck ? verdictOf(steps, exitCode, output) : exitCode === 0 ? "passed" : "failed";
  const error = verdict === "failed" || exitCode !== 0 ? errorLinesOf(redact(output)).join("\n") : "";
  const ran: PassageContent = { kind: "command", text: clip(line, COMMAND_LENGTH), verdict };
  return error ? [ran, { kind: "error", text: error }] : [ran];
}

// A long message is cut at line ends, so that a hit and the reading around it have a bounded size.
function piecesOf(kind: Passage["kind"], message: string): PassageContent[] {
  const pieces: PassageContent[] = [];
  for (let rest = bothEnds(redact(printable(message))).trim(); rest !== "";) {
    const most = head(rest, PASSAGE_LENGTH);
    const cut = ["\n", " "].map((mark) => most.lastIndexOf(mark) + 1).find((at) => at > PASSAGE_LENGTH / 2);
    const text = most.length < rest.length ? most.slice(0, cut) : most;
    pieces.push({ kind, text, ...(pieces.length > 0 && { continues: true }) });
    rest = rest.slice(text.length);
  }
  return pieces;
}

export function opensTurn({ kind, continues }: Passage): boolean {
  return kind === "prompt" && !continues;
}
