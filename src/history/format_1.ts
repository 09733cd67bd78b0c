// Converts the fold of format 1, which kept single sentences with their turn's number, into turns.
import type { PlanItem, Quote, Source } from "../core/entry.ts";
import { asObject, type JsonObject } from "../platform/json.ts";
import { emptyTurn, type Fold, type Turn } from "./fold/types.ts";

interface OldFold extends Omit<Fold, "turns"> {
  turns: number;
  passages: (Quote & { role: string; turn: number; index: number; lead?: string })[];
  requests: (Quote & { turn: number; acted: boolean })[];
  /** The turn that was still open. */
  turn?: Source & { sentences: OldSentence[]; pasted?: string; acted: boolean; replied: boolean };
  lastReply?: Quote;
  plan?: Source & { tasks: PlanItem[] };
  files: (Source & { path: string; lastTurn: number })[];
  failures: (Source & {
    command: string;
    exitCode: number;
    lines: string[];
    ranks: number[];
    turn: number;
    testsEdit: boolean;
  })[];
  subagents: (Quote & { task: string })[];
}

interface OldSentence {
  text: string;
  index?: number;
  lead?: string;
}

/** A thread or an inheritance. It loses its cursor, so a transcript that survives is read again. */
export function fromFormat1({ cursor: _, memo: __, seal: ___, fold, ...kept }: JsonObject): JsonObject {
  return { ...kept, fold: convert(asObject(fold) as unknown as OldFold) };
}

function convert(old: OldFold): Fold | undefined {
  if (![old.passages, old.requests, old.files, old.failures, old.subagents].every(Array.isArray)) return undefined;
  const turns = new Map<number, Turn>();
  const turnOf = (number: number, source: Source) =>
    turns.get(number) ?? turns.set(number, { ...emptyTurn(sourceOf(source), number), isClosed: true }).get(number)!;
  const last = (source: Source) => turnOf(old.turns, source);

  for (const request of old.requests) {
    Object.assign(turnOf(request.turn, request), { prompt: request.text, toolCalls: Number(request.acted) });
  }
  for (const message of messagesOf(old.passages)) {
    const [first] = message;
    const turn = turnOf(first!.turn, first!);
    const text = textOf(message);
    if (first!.role === "pasted") turn.pasted = text;
    else if (first!.role !== "user") turn.replies.push({ ...sourceOf(first!), text });
    else turn.prompt = text.includes(turn.prompt.replace(/…$/, "")) ? text : withLaterSentences(turn.prompt, message);
  }
  if (old.turn) {
    const { sentences, pasted, acted, replied } = old.turn;
    Object.assign(last(old.turn), sourceOf(old.turn), { prompt: textOf(sentences), pasted, isClosed: replied });
    last(old.turn).toolCalls = Number(acted);
  }
  if (old.lastReply) keepLastReply(old.lastReply, [...turns.values()], last(old.lastReply));
  for (const { path, lastTurn, ...file } of old.files) turnOf(lastTurn, file).files.push({ ...sourceOf(file), path });
  // Its failures were those that nothing had fixed, however old.
  for (const { command, exitCode, lines, ranks, testsEdit, turn, ...source } of old.failures) {
    const ranked = lines.map((_, rank) => lines[ranks.indexOf(rank)] ?? "").filter(Boolean);
    if (testsEdit) {
      turnOf(turn, source).checks.push({ ...sourceOf(source), command, failure: { exitCode, lines: ranked } });
    }
  }
  if (old.plan) last(old.plan).plan = { ...sourceOf(old.plan), items: old.plan.tasks };
  if (old.subagents[0]) last(old.subagents[0]).subagents = old.subagents;

  const { compactions = 0, startedAt = 0, lastAt = 0, cwd, branch, session, forkedFrom, subagent } = old;
  const inOrder = [...turns.values()].sort((a, b) => a.number - b.number);
  return { turns: inOrder, compactions, startedAt, lastAt, cwd, branch, session, forkedFrom, subagent };
}

// The sentences of one message share its offset.
function messagesOf(passages: OldFold["passages"]): OldFold["passages"][] {
  const messages = new Map<string, OldFold["passages"]>();
  for (const passage of passages.toSorted((a, b) => a.turn - b.turn || a.offset - b.offset || a.index - b.index)) {
    const key = [passage.turn, passage.offset, ["user", "pasted"].indexOf(passage.role)].join();
    messages.set(key, [...messages.get(key) ?? [], passage]);
  }
  return [...messages.values()];
}

function textOf(sentences: OldSentence[]): string {
  return sentences.map(({ text, index = 0, lead }, nth) => {
    const before = sentences[nth - 1];
    const gap = before?.index !== undefined && before.index + 1 < index ? "…\n" : "";
    return gap + (lead && lead !== before?.lead ? `${lead}:\n` : "") + (lead ? `- ${text}` : text);
  }).join("\n");
}

// A request held the start of the prompt, and the passages its weightiest sentences.
function withLaterSentences(start: string, sentences: OldSentence[]): string {
  return [start, textOf(sentences.filter(({ text }) => !start.includes(text)))].filter(Boolean).join("\n");
}

// It was kept twice: its start as it was, and its sentences.
function keepLastReply(reply: Quote, turns: Turn[], last: Turn): void {
  const isIt = ({ offset, conversation }: Source) => offset === reply.offset && conversation === reply.conversation;
  const kept = turns.flatMap(({ replies }) => replies).find(isIt);
  if (!kept) last.replies.push(reply);
  else if (!reply.text.endsWith("…")) kept.text = reply.text;
  else kept.text = withLaterSentences(reply.text, kept.text.split("\n").map((text) => ({ text })));
}

function sourceOf({ offset, at, conversation }: Source): Source {
  return { offset, at, conversation };
}
