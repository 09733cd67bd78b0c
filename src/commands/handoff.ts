import { HANDOFF_LIMIT, leaveHandoff } from "../reflexes/briefing/handoff.ts";
import { archiveHandoff, pendingHandoffs } from "../reflexes/briefing/pending.ts";
import { type Command, JSON_FLAG } from "../cli/command.ts";
import { UsageError } from "../platform/errors.ts";
import { requireConfig, requireProject } from "../cli/context.ts";
import { print, printJson, warn } from "../cli/output.ts";
import { concatenate, isTerminal, readChunk } from "../platform/stdio.ts";
import { now, randomId, tildePath } from "../platform/system.ts";
import { decodeText, describeAge, plural } from "../platform/text.ts";
import { confineCommand, type Home } from "../state/home.ts";
import type { Project } from "../state/project.ts";
import { recordLine, type StoredRecord } from "../state/records.ts";
import { recentCards } from "../history/cards.ts";

const SANDBOX_NOTE = "Inside an agent's conversation Rouse takes it from this output; anywhere else it is not kept.";

export const command: Command = {
  summary: "Leave a message for the next conversation in this worktree",
  operands: "[TEXT]",
  details: "Without TEXT it reads standard input. The message is shown at each start, with its age, until a\n" +
    "conversation takes up the work, and is then archived. It works from an agent's sandboxed shell too.",
  flags: {
    list: { about: "Show the pending handoffs" },
    clear: { about: "Archive the pending handoffs now" },
    json: JSON_FLAG,
  },
  examples: [
    ['rouse handoff "The migration is written; run it on staging next"', "Shown when the next conversation starts"],
    ["rouse handoff < notes.md", "The same, from a file"],
    ["rouse handoff --list", "What the next conversation will be shown"],
  ],

  async run({ home, words, has }) {
    if (Number(has("list")) + Number(has("clear")) + Number(words.length > 0) > 1) {
      throw new UsageError("Give only one of TEXT, --list and --clear.");
    }
    const project = requireProject(await requireConfig(home));
    confineCommand(home);
    const pending = () => pendingHandoffs(home, project.worktree, recentCards(home, project.repository));
    if (has("list")) return list(pending(), has("json"));
    if (has("clear")) return clear(home, pending(), has("json"));
    leave(home, project, words.length > 0 && words.join() !== "-" ? words.join(" ") : await readInput(), has("json"));
  },
};

function leave(home: Home, project: Project, text: string, json: boolean): void {
  const { record, unsaved } = leaveHandoff(home, project, text);
  if (json) printJson({ ...summaryOf(record), saved: !unsaved });
  else if (!unsaved) print(`Left a handoff for the next conversation in ${tildePath(project.worktree)}.`);
  else print(`The handoff cannot be written to ${tildePath(home.state)} from here. ${SANDBOX_NOTE}`);
  // In an agent's shell the line also tells which conversation wrote it, by which `rouse forget` finds it.
  if (unsaved || !(json || isTerminal("stdout"))) (json ? warn : print)(recordLine(record));
}

function list(pending: StoredRecord[], json: boolean): void {
  if (json) return printJson(pending.map(summaryOf));
  const texts = pending.map(({ at, text }) => `Left ${describeAge(now() - at)}:\n${text}`);
  print(texts.join("\n\n") || "No handoff is pending in this worktree.");
}

function clear(home: Home, pending: StoredRecord[], json: boolean): void {
  const removals: string[] = [];
  for (const handoff of pending) {
    try {
      archiveHandoff(home, handoff);
    } catch {
      removals.push(recordLine({ ...handoff, id: randomId(), kind: "removal", at: now(), text: handoff.id }));
    }
  }
  if (json) printJson(pending.map(summaryOf));
  else if (removals.length === 0) print(`Archived ${plural(pending.length, "handoff")}.`);
  else print(`The change cannot be written to ${tildePath(home.state)} from here. ${SANDBOX_NOTE}`);
  for (const line of removals) (json ? warn : print)(line);
}

function summaryOf({ id, at, text }: StoredRecord): object {
  return { id, at: new Date(at).toISOString(), text };
}

async function readInput(): Promise<string> {
  if (isTerminal("stdin")) warn("Type the handoff, then press Ctrl-D (on Windows, Ctrl-Z and Enter).");
  const chunks: Uint8Array[] = [];
  // No character takes more than four bytes, so whatever is cut here is over the limit anyway.
  for (let size = 0; size <= 8 * HANDOFF_LIMIT;) {
    const chunk = await readChunk();
    if (!chunk) break;
    chunks.push(chunk);
    size += chunk.length;
  }
  const bytes = concatenate(chunks);
  return decodeText(bytes, "The handoff", bytes.length > 8 * HANDOFF_LIMIT);
}
