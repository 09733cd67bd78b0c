// Folds a transcript's entries into turns: bounded, redacted, and the same however the entries are split.
import type { Entry, Position, Source } from "../../core/entry.ts";
import { onlyWakes } from "../../core/wake_phrases.ts";
import { printable } from "../../platform/text.ts";
import { redact } from "../../state/redact.ts";
import { tidy } from "../../state/tidy.ts";
import { addCommand, addEdit } from "./actions.ts";
import { ageTurns, limitReplies } from "./ageing.ts";
import { answeredIn } from "./answer.ts";
import { readPrompt } from "./prompt.ts";
import { emptyFold, emptyTurn, type Fold, type Turn } from "./types.ts";
import { bothEnds, shorten } from "./worth.ts";

const REPLY_LIMIT = 6_000;
const SUMMARY_LIMIT = 3_000;
const PLAN_LIMIT = 60;
const SUBAGENT_LIMIT = 10;
/** A link to a local file repeats the file's name with the whole path. */
const FILE_LINK = /(\[[^\]\n]{1,200}\])\(<?(?:\/|[A-Za-z]:[\\/])[^)\n]{1,400}\)/g;

export function applyEntry(fold: Fold, entry: Entry, position: Position): void {
  const source = { ...position, at: entry.at ?? fold.lastAt };
  switch (entry.kind) {
    case "place":
      fold.cwd ??= entry.cwd;
      fold.session ??= entry.session;
      fold.branch = entry.branch ?? fold.branch;
      fold.forkedFrom ??= entry.forkedFrom;
      fold.hasParentsTurns ||= entry.hasParentsTurns;
      fold.subagent ??= entry.subagent;
      fold.isHeadless = (entry.isHeadless ?? fold.isHeadless) || undefined;
      return;
    case "compaction":
      fold.compactions++;
      return;
    case "summary":
      fold.summary = { ...source, text: shorten(safe(entry.text), SUMMARY_LIMIT) };
      return;
    case "rewind": {
      const isKept = ({ file, offset }: Position) => file !== position.file || offset < entry.from;
      fold.turns = fold.turns.filter(isKept);
      if (fold.summary && !isKept(fold.summary)) delete fold.summary;
      return;
    }
    case "restart":
      for (const key of Object.keys(fold)) delete fold[key as keyof Fold];
      Object.assign(fold, emptyFold());
      return;
  }
  fold.startedAt ||= source.at;
  fold.lastAt = source.at;
  if (entry.kind === "prompt") return openTurn(fold, entry, source);
  // A transcript may begin in mid-turn, as after `rouse forget`.
  if (fold.turns.length === 0) fold.turns.push(emptyTurn(source, 0));
  addToTurn(fold, fold.turns.at(-1)!, entry, source);
}

function openTurn(fold: Fold, { text, question, isGoal }: Entry & { kind: "prompt" }, source: Source): void {
  if (onlyWakes(text)) return;
  const said = readPrompt(safe(text), fold);
  const before = fold.turns.at(-1);
  // A prompt that was sent twice, or whose answer was only "which do you mean?", answers the reply before that.
  const answered = question ? { kind: "dialog", text: tidy(question, 240) } as const : fold.turns.slice(-2).reverse()
    .map((turn) => turn.isClosed ? answeredIn(turn.replies.at(-1)!.text, said.prompt) : undefined)
    .find((found, back) => found && (back === 0 || isSetAside(before!, found.kind)));
  fold.turns.push({ ...emptyTurn(source, (before?.number ?? 0) + 1), ...said, answered, isGoal });
  fold.turns = ageTurns(fold.turns);
}

function isSetAside({ toolCalls, replies, answered }: Turn, kind: string): boolean {
  return toolCalls === 0 && answered?.kind === kind && (replies.length === 0 || kind === "option");
}

function addToTurn(fold: Fold, turn: Turn, entry: Entry, source: Source): void {
  switch (entry.kind) {
    case "reply": {
      const text = replyText(entry.text);
      if (text === "") return;
      turn.replies.push({
        ...source,
        text,
        isPlan: entry.isPlan,
        followsSetback: turn.since === "setback" || undefined,
      });
      limitReplies(turn);
      turn.isClosed = true;
      if (turn.since === "setback") turn.since = undefined;
      return;
    }
    case "plan": {
      const items = entry.tasks.slice(0, PLAN_LIMIT).map(({ text, status }) => ({ text: tidy(text, 240), status }));
      turn.plan = { ...source, items };
      break;
    }
    case "subagent": {
      const result = { ...source, task: tidy(entry.task, 120), text: shorten(safe(entry.result), 800) };
      turn.subagents = [...turn.subagents ?? [], result].slice(-SUBAGENT_LIMIT);
      break;
    }
    case "edit":
      for (const path of entry.paths) addEdit(fold, turn, tidy(path), source);
      break;
    case "command":
      addCommand(fold, turn, entry, source);
  }
  turn.toolCalls++;
  turn.isClosed = false;
}

/** A reply as it is kept. */
export function replyText(text: string): string {
  return shorten(safe(text).replace(FILE_LINK, "$1(…)").trim(), REPLY_LIMIT);
}

function safe(text: string): string {
  return bothEnds(redact(printable(text)));
}
