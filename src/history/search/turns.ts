// Passages as turns, so that a task, its title and its outcome mean the same here as in the thread.
import type { Entry } from "../../core/entry.ts";
import { clip, oneLine } from "../../platform/text.ts";
import { answeredIn } from "../fold/answer.ts";
import { flatten, shipsWork, stepsOf } from "../fold/commands.ts";
import { readPrompt } from "../fold/prompt.ts";
import { sentencesOf } from "../fold/sentences.ts";
import { emptyFold, emptyTurn, type Fold, type Turn } from "../fold/types.ts";
import { opensTurn, type Passage } from "./passages.ts";

const OUTCOME_LENGTH = 200;

/** Each `offset` in them is the number of a passage. */
export function turnsOf(passages: Passage[]): Turn[] {
  const fold = emptyFold();
  for (const [index, passage] of passages.entries()) {
    const { kind, at, verdict, continues } = passage;
    if (continues || kind === "summary" || kind === "error") continue;
    const source = { at, offset: index };
    let { text } = passage;
    for (let next = index + 1; passages[next]?.continues; next++) text += passages[next]!.text;
    const before = fold.turns.at(-1);
    if (opensTurn(passage) || !before) fold.turns.push(emptyTurn(source, fold.turns.length + 1));
    const turn = fold.turns.at(-1)!;
    turn.isClosed = kind === "reply";
    if (kind === "prompt") {
      Object.assign(turn, readPrompt(text, fold));
      turn.answered = before?.isClosed ? answeredIn(before.replies.at(-1)!.text, turn.prompt) : undefined;
    } else if (kind === "reply") turn.replies.push({ ...source, text });
    else if (kind === "edit") {
      turn.toolCalls++;
      turn.files.push({ ...source, path: text });
      turn.isShipped = undefined;
    } else {
      turn.toolCalls++;
      if (verdict === "passed" && shipsWork(stepsOf(flatten(text)))) turn.isShipped = true;
    }
  }
  return fold.turns;
}

/** How the reply that closed the last of these turns began. */
export function outcomeIn(turns: Turn[]): string | undefined {
  return clip(replyLine(turns.findLast(({ isClosed }) => isClosed)?.replies.at(-1)?.text ?? ""), OUTCOME_LENGTH) ||
    undefined;
}

/** A reply on one line, without its code blocks and headings. */
export function replyLine(reply: string): string {
  const sentences = sentencesOf(reply.slice(0, 4_000)).filter(({ text, isCode }) => !isCode && !/^#+ /.test(text));
  return oneLine(sentences.map(({ text }) => text).join(""));
}

/** What a stored thread still holds of a conversation whose transcript was gone before it could be read. */
export function entriesOf({ turns }: Fold): Entry[] {
  return turns.flatMap(({ at, prompt, pasted, replies, files, checks }) => {
    const done = [...replies, ...files, ...checks].sort((a, b) => a.offset - b.offset).map((each): Entry => {
      if ("path" in each) return { kind: "edit", at: each.at, paths: [each.path] };
      if ("text" in each) return { kind: "reply", at: each.at, text: each.text };
      const { at, command, failure } = each;
      return { kind: "command", at, command, exitCode: failure ? 1 : 0, output: failure?.lines.join("\n") ?? "" };
    });
    return [{ kind: "prompt", at, text: pasted ? `${prompt}\n${pasted}` : prompt } as const, ...done];
  });
}
