// The thread within a budget. Each kind of line first gets its share; what is left goes to the sentences worth most.
// Every quote follows a label of Rouse's on its line, so that none can pass for a heading.
import { clip, oneLine } from "../platform/text.ts";
import { Selection } from "./selection.ts";
import type { Message } from "./timeline.ts";

/** What can be said of a piece of work, whatever the moment and the room. */
export interface Outline {
  goal: string;
  messages: Message[];
  /** The index of the task in hand. */
  task: number;
  plan: string[];
  /** Relative to the worktree where they are in it, the latest edit last. */
  files: string[];
  failure?: { command: string; exitCode: number; isStale: boolean; lines: string[] };
}

export interface NoteLine {
  text: string;
  /** Of its anchor. That takes reading a file, so it is asked only of a note that may be shown. */
  state?(): string;
}

export interface ThreadContent {
  outline: Outline;
  /** Oldest first. */
  notes?: NoteLine[];
  /** Lines made elsewhere: what changed since, and other conversations. */
  changes?: string[];
  neighbours?: string[];
}

/** The most that each may take of the budget before the others have had theirs. */
const SHARES = {
  goal: 0.22,
  notes: 0.5,
  failure: 0.15,
  changes: 0.15,
  lastReply: 0.25,
  /** The last reply may take this much, if it is then whole. */
  wholeReply: 0.36,
  plan: 0.12,
  files: 0.1,
  prompts: 0.35,
  neighbours: 0.12,
};
export const GOAL_LIMIT = 560;
/** Once this many notes have turned out too long with their anchor, the room counts as full. */
const ANCHOR_MISSES = 3;

export function goalRoom(budget: number): number {
  return Math.min(GOAL_LIMIT, Math.max(budget * SHARES.goal, 100));
}

export function renderThread(content: ThreadContent, budget: number): string {
  return layOut(content, budget).text;
}

export function layOut(content: ThreadContent, budget: number): { text: string; selection: Selection } {
  const {
    outline: { goal, messages, task, plan, files, failure },
    notes = [],
    changes = [],
    neighbours = [],
  } = content;
  const goalText = clip(goal, goalRoom(budget));
  const selection = new Selection(messages, budget);
  const take = (text: string) => selection.reserve(text);
  const within = (part: keyof typeof SHARES) => Math.min(budget * SHARES[part], selection.room);

  const goalPart = take(goalText && `Goal: ${goalText}`);
  const notesPart = notes.length > 0 ? take(noteList(notes, within("notes"))) : "";
  const failurePart = take(failureLines(failure, within("failure")));
  const changesPart = take(listOf("Since then:", changes, within("changes")));
  selection.addLastReply(within("lastReply"), within("wholeReply"));
  const planPart = take(listOf("Open tasks:", plan, within("plan")));
  const paths = files.toReversed();
  let filesPart = take(filesLine(paths, within("files")));
  selection.addPrompts(within("prompts"));
  const neighboursPart = take(listOf("Other recent conversations here:", neighbours, within("neighbours")));
  selection.addBest(selection.room - within("files") / 2);
  selection.release(filesPart);
  filesPart = take(filesLine(paths, selection.room - 1));
  selection.addBest(selection.room);
  selection.addRest();

  const said: Record<"summary" | "earlier" | "inHand" | "lastReply" | "after", string[]> = {
    summary: [],
    earlier: [],
    inHand: [],
    lastReply: [],
    after: [],
  };
  const { summary, earlier, inHand, lastReply, after } = said;
  messages.forEach(({ speaker, task: own, isLastReply }, index) => {
    const text = selection.textOf(index);
    if (isLastReply) lastReply.push(text && `Last reply: ${text}`);
    else if (text === "") return;
    else if (speaker === "Host") summary.push(`From the host's own summary: ${text}`);
    // A prompt that came after the last reply has to follow it.
    else if (lastReply.length > 0) after.push(`${speaker}: ${text}`);
    else if (own === task) inHand.push(`${speaker}: ${text}`);
    else earlier[own] = `${earlier[own] ?? ""}${speaker}: ${text} `;
  });
  const parts = [
    goalPart,
    notesPart,
    ...summary,
    listOf("Earlier tasks:", earlier.filter(Boolean)),
    listOf("This task:", inHand),
    planPart,
    filesPart,
    failurePart,
    ...lastReply,
    listOf("After that:", after),
    changesPart,
    neighboursPart,
  ];
  return { text: clip(parts.filter(Boolean).join("\n") || goalText, budget).toWellFormed(), selection };
}

/** As many lines as fit. */
function listOf(title: string, lines: string[], room = Infinity): string {
  if (lines.length === 0) return "";
  const more = (count: number) => count > 0 ? ` (+${count} more)` : "";
  const shown = fitting(lines.map((line) => `\n- ${oneLine(line)}`), room - title.length, more(lines.length).length);
  return shown.length > 0 ? title + shown.join("") + more(lines.length - shown.length) : "";
}

/** The newest that fit, in the order pinned. */
function noteList(notes: NoteLine[], room: number): string {
  const title = "Pinned notes:";
  const more = (count: number) => count > 0 ? ` (+${count} more: rouse note list)` : "";
  const shown: string[] = [];
  let [left, misses] = [room - title.length, 0];
  for (const [newer, { text, state }] of notes.toReversed().entries()) {
    const notice = newer === notes.length - 1 && shown.length === newer ? 0 : more(notes.length).length;
    if (text.length + notice >= left || (state && misses >= ANCHOR_MISSES)) continue;
    const line = `\n- ${oneLine(state ? `${text} [${state()}]` : text)}`;
    if (line.length + notice > left) misses++;
    else {
      shown.unshift(line);
      left -= line.length;
    }
  }
  return title + shown.join("") + more(notes.length - shown.length);
}

function filesLine(paths: string[], room: number): string {
  const title = "Files edited:";
  const shown = fitting(paths.map((path) => ` ${path},`), room - title.length, " (+999 more)".length);
  const more = paths.length > shown.length ? ` (+${paths.length - shown.length} more)` : "";
  return shown.length > 0 ? title + shown.join("").slice(0, -1) + more : "";
}

function failureLines(open: Outline["failure"], room: number): string {
  if (!open) return "";
  const { exitCode, lines } = open;
  const facts = [exitCode !== 0 && `exit ${exitCode}`, open.isStale && "not run since the last edit"].filter(Boolean);
  const first = `Still failing: ${clip(open.command, Math.max(room / 2, 40))}${
    facts[0] ? ` (${facts.join("; ")})` : ""
  }`;
  return first + fitting(lines.map((line) => `\n  > ${line}`), room - first.length).join("");
}

// Those that fit, in order. If some do not, room is left for saying so.
function fitting(items: string[], room: number, notice = 0): string[] {
  if (items.join("").length <= room) return items;
  return items.filter(({ length }) => length <= room - notice && (room -= length) >= 0);
}
