// Takes notes, handoffs and instructions from a command's output. Any file can hold a record line and any command can show it, so
// a line counts only as the output of the very call that made it.
import { asObject, asText, type JsonObject, parseObject } from "../platform/json.ts";
import { now } from "../platform/system.ts";
import { head, oneLine, printable } from "../platform/text.ts";
import type { Home } from "../state/home.ts";
import { placeOf, sharesWork } from "../state/project.ts";
import { keepRecord, loadRecord, RECORD_ID, retireRecord, type StoredRecord } from "../state/records.ts";
import { redact } from "../state/redact.ts";
import type { Anchor } from "./anchor.ts";
import { archiveHandoff, type Handoff, HANDOFF_LIMIT } from "./handoffs.ts";
import { type Note, NOTE_KINDS, NOTE_LIMIT } from "./notes.ts";
import { type RecordCall, recordCallsIn } from "./record_calls.ts";
import { CONFIRMATION, RECORD_PREFIX } from "./record_line.ts";
import { basename } from "../platform/path.ts";
import { startJob } from "../state/jobs.ts";
import { Marks } from "../state/marks.ts";
import { tidy } from "../state/tidy.ts";
import { carryOn, closeWork } from "./carry_on.ts";
import { GOAL_LIMIT } from "./render.ts";
import { asStanding, EVERYWHERE, isGlobal } from "./standing_notes.ts";
import { steer } from "./steering.ts";
import { loadThread, type Thread } from "./thread.ts";

type Printed = JsonObject & { id: string; at: number; text: string };

export function keepPrintedRecords(home: Home, author: Thread, command: string, output: string): void {
  const { calls, othersPrint } = recordCallsIn(command);
  for (const printed of recordsIn(output)) {
    const call = calls.find((each) => agrees(printed, each, othersPrint));
    if (call) apply(home, author, printed, call);
  }
  // What the command could store by itself still has to learn its conversation, by which `rouse forget` finds it.
  for (const [, id] of output.matchAll(CONFIRMATION)) {
    const record = findRecord(home, [author.worktree, author.repository, EVERYWHERE.worktree], id!);
    if (!record || record.conversation) continue;
    // Not every host marks its agent's shell, so only here is it sure who pinned a standing note.
    if (isGlobal(record)) {
      const pins = ({ reach, text }: RecordCall) =>
        reach === "global" && (text === undefined ? !othersPrint : isSameText(record.text, text));
      if (calls.some(pins)) retireRecord(home, record);
    } else if (calls.some((call) => agrees({ ...record }, call, false))) {
      keepRecord(home, {
        ...record,
        conversation: author.conversation,
        ...(record.kind === "standing" && { byAgent: true }),
      });
    }
  }
}

function recordsIn(output: string): Printed[] {
  return output.split("\n")
    .map((line) => line.startsWith(RECORD_PREFIX) ? parseObject(line.slice(RECORD_PREFIX.length)) : undefined)
    .filter((record): record is Printed =>
      RECORD_ID.test(asText(record?.id) ?? "") && typeof record!.text === "string" && typeof record!.at === "number"
    );
}

function agrees({ kind, about, text }: Printed, call: RecordCall, othersPrint: boolean): boolean {
  const removes = call.action === "remove note" || call.action === "clear handoffs";
  const expected = removes ? "removal" : call.reach === "always" ? "standing" : call.action;
  if (kind !== expected || call.reach === "global") return false;
  if (call.action === "note" && (!NOTE_KINDS.some((known) => known === about) || (call.about ?? about) !== about)) {
    return false;
  }
  // With nothing to compare it to, it is enough that nothing else can have printed it.
  if (call.text === undefined) return !othersPrint;
  if (removes) return call.text.split(" ").includes(text);
  return isSameText(text, call.text);
}

function findRecord(home: Home, worktrees: string[], id: string): StoredRecord | undefined {
  return worktrees.map((worktree) => loadRecord(home, { worktree, id })).find(Boolean);
}

function isSameText(text: string, given: string): boolean {
  const comparable = (each: string) => oneLine(redact(printable(each.replace(/\r\n?/g, "\n"))));
  return [oneLine(text), comparable(text)].includes(comparable(given));
}

// Field by field, so that a line can store nothing that its command could not have.
function apply(home: Home, author: Thread, printed: Printed, { action, anchored, reach }: RecordCall): void {
  const { worktree, conversation } = author;
  if (printed.kind === "removal") return remove(home, author, printed.text, action);
  if (action !== "note" && action !== "handoff") return follow(home, author, printed, action);
  if (findRecord(home, [worktree, author.repository], printed.id)) return;
  const text = redact(printable(printed.text));
  const common = { id: printed.id, at: Math.min(printed.at, now()), ...placeOf(author), conversation };
  const record: Note | Handoff = action === "handoff"
    ? { ...common, kind: "handoff", text: head(text, 2 * HANDOFF_LIMIT), leftAfter: asText(printed.leftAfter) }
    : {
      ...common,
      kind: "note",
      about: printed.about as Note["about"],
      text: head(oneLine(text), NOTE_LIMIT),
      anchor: anchored ? anchorIn(printed) : undefined,
      standing: printed.standing === true || undefined,
    };
  keepRecord(home, record.kind === "note" && reach ? asStanding(record, true) : record);
}

function follow(
  home: Home,
  author: Thread,
  { id, text, target, ...printed }: Printed,
  action: RecordCall["action"],
): void {
  const { conversation, worktree } = author;
  const marks = new Marks(home, conversation);
  if (marks.has(`followed-${id}`)) return;
  marks.set(`followed-${id}`);
  const at = Math.min(printed.at, now());
  if (action === "goal") steer(home, conversation, "goal", { at, text: tidy(text, GOAL_LIMIT), byAgent: true });
  if (action === "done") closeWork(home, author, at, true);
  if (typeof target !== "string") return;
  if (action === "import" && basename(target) === basename(text)) {
    startJob(home, "import", conversation, worktree, target, String(at));
  }
  const older = action === "resume" && /^[\w-]+$/.test(target) ? loadThread(home, target) : undefined;
  if (!older || !sharesWork(older, author) || !older.session.toLowerCase().startsWith(text.toLowerCase())) return;
  carryOn(home, older, worktree, at, author);
}

function remove(home: Home, { worktree, repository }: Thread, id: string, action: RecordCall["action"]): void {
  if (!RECORD_ID.test(id)) return;
  const record = findRecord(home, [worktree, repository], id);
  if (action === "remove note" && record?.kind !== "handoff") retireRecord(home, record ?? { worktree, id });
  if (action === "clear handoffs" && record?.kind === "handoff") archiveHandoff(home, record as Handoff);
}

function anchorIn(printed: Printed): Anchor | undefined {
  const { path, start, end, hash, length } = asObject(printed.anchor);
  const isSound = typeof path === "string" && typeof hash === "string" && [start, end, length].every(Number.isInteger);
  return isSound ? { path, start, end, hash, length } as Anchor : undefined;
}
