import { type Command, type Input, JSON_FLAG } from "../cli/command.ts";
import { openProject, requireConfig } from "../cli/context.ts";
import { print, printJson, warn } from "../cli/output.ts";
import {
  archivedHandoffs,
  archiveHandoff,
  type Handoff,
  HANDOFF_LIMIT,
  handoffWithId,
  makeHandoff,
  pendingHandoffs,
} from "../history/handoffs.ts";
import { UsageError } from "../platform/errors.ts";
import { concatenate, isTerminal, readChunk } from "../platform/stdio.ts";
import { now, tildePath } from "../platform/system.ts";
import { decodeText, describeAge, plural } from "../platform/text.ts";
import { isoTime } from "../platform/time.ts";
import { quoteLines } from "../reflexes/briefing/quote.ts";
import { archiveTakenUp } from "../reflexes/briefing/take_up.ts";
import type { Config } from "../state/config.ts";
import { confineCommand } from "../state/home.ts";
import type { Project } from "../state/project.ts";
import { keepRecord } from "../state/records.ts";
import { instructionOf, storeOrPrint } from "./store_or_print.ts";

export const command: Command = {
  summary: "Leave a message for the next conversation in this worktree",
  operands: "[TEXT]",
  details: "Without TEXT it reads standard input. The message is shown at each start, with its age, until related\n" +
    "work takes it up or you clear it, and is then archived. It works from an agent's sandboxed shell too.",
  flags: {
    list: { about: "Show the pending handoffs" },
    all: { about: "With --list: show the archived ones too" },
    clear: { about: "Archive the pending handoffs now, or those whose ids follow" },
    json: JSON_FLAG,
  },
  examples: [
    ['rouse handoff "The migration is written; run it on staging next"', "Shown when the next conversation starts"],
    ["rouse handoff < notes.md", "The same, from a file"],
    ["rouse handoff --list --all", "What the next conversation will be shown, and the archive"],
    ["rouse handoff --clear 60f2b03f61b0", "Archive one"],
  ],

  async run(input) {
    const { home, words, has } = input;
    if (has("list") && (has("clear") || words.length > 0)) {
      throw new UsageError("Give only one of TEXT, --list and --clear.");
    }
    if (has("all") && !has("list")) throw new UsageError("--all goes with --list.");
    const config = await requireConfig(home);
    const project = await openProject(input.home, config);
    confineCommand(home);
    if (!has("list") && !has("clear")) return leave(input, config, project);
    await archiveTakenUp(home, project);
    return has("list") ? list(input, project) : clear(input, config, project);
  },
};

async function leave(input: Input, config: Config, project: Project): Promise<void> {
  const { home, words, has } = input;
  const text = words.length > 0 && words.join() !== "-" ? words.join(" ") : await readInput();
  const handoff = makeHandoff(home, project, text);
  const saved = storeOrPrint(input, config, handoff, () => keepRecord(home, handoff));
  const place = tildePath(project.folder ?? project.worktree);
  if (has("json")) printJson({ ...summaryOf(handoff), saved });
  else if (saved) print(`Left a handoff for the next conversation in ${place} (id ${handoff.id}).`);
}

function list({ home, has }: Input, project: Project): void {
  const archived = has("all") ? archivedHandoffs(home, project) : [];
  const pending = pendingHandoffs(home, project);
  const stateOf = (handoff: Handoff) => pending.includes(handoff) ? "pending" : "archived";
  const handoffs = [...archived, ...pending];
  if (has("json")) return printJson(handoffs.map((handoff) => ({ ...summaryOf(handoff), state: stateOf(handoff) })));
  const texts = handoffs.map((handoff) =>
    `${handoff.id}, left ${describeAge(now() - handoff.at)}, ${stateOf(handoff)}:\n${quoteLines(handoff.text)}`
  );
  print(texts.join("\n\n") || "No handoff is pending in this worktree.");
}

function clear(input: Input, config: Config, project: Project): void {
  const { home, words, has } = input;
  const pending = pendingHandoffs(home, project);
  const chosen = words.length > 0 ? words.map((id) => handoffWithId(pending, id)) : pending;
  const archived = chosen.filter((handoff) =>
    storeOrPrint(input, config, instructionOf("removal", handoff.id), () => archiveHandoff(home, handoff))
  );
  if (has("json")) printJson(chosen.map(summaryOf));
  else if (archived.length === chosen.length) print(`Archived ${plural(chosen.length, "handoff")}.`);
}

function summaryOf({ id, at, text }: Handoff): object {
  return { id, at: isoTime(at), text };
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
