// Takes notes and handoffs from a command's output. Any file can hold a record line and any command can show it, so
// a line counts only as the output of the very call that made it.
import { asObject, asText, type JsonObject, parseObject } from "../platform/json.ts";
import { now } from "../platform/system.ts";
import { head, oneLine, printable } from "../platform/text.ts";
import type { Home } from "../state/home.ts";
import { type Place, placeOf } from "../state/project.ts";
import { keepRecord, loadRecord, RECORD_ID, retireRecord } from "../state/records.ts";
import { redact } from "../state/redact.ts";
import type { Anchor } from "./anchor.ts";
import { archiveHandoff, type Handoff, HANDOFF_LIMIT } from "./handoffs.ts";
import { type Note, NOTE_KINDS, NOTE_LIMIT } from "./notes.ts";
import { type RecordCall, recordCallsIn } from "./record_calls.ts";
import { CONFIRMATION, RECORD_PREFIX } from "./record_line.ts";

type Author = Place & { conversation: string };
type Printed = JsonObject & { id: string; at: number; text: string };

export function keepPrintedRecords(home: Home, author: Author, command: string, output: string): void {
  const { calls, othersPrint } = recordCallsIn(command);
  for (const printed of recordsIn(output)) {
    const call = calls.find((each) => agrees(printed, each, othersPrint));
    if (call) apply(home, author, printed, call);
  }
  // What the command could store by itself still has to learn its conversation, by which `rouse forget` finds it.
  for (const [, id] of output.matchAll(CONFIRMATION)) {
    const record = loadRecord(home, { worktree: author.worktree, id: id! });
    if (record && !record.conversation && calls.some((call) => agrees({ ...record }, call, false))) {
      keepRecord(home, { ...record, conversation: author.conversation });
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
  if (kind !== (removes ? "removal" : call.action)) return false;
  if (kind === "note" && (!NOTE_KINDS.some((known) => known === about) || (call.about ?? about) !== about)) {
    return false;
  }
  // With nothing to compare it to, it is enough that nothing else can have printed it.
  if (call.text === undefined) return !othersPrint;
  if (removes) return call.text.split(" ").includes(text);
  const comparable = (each: string) => oneLine(redact(printable(each.replace(/\r\n?/g, "\n"))));
  return [oneLine(text), comparable(text)].includes(comparable(call.text));
}

// Field by field, so that a line can store nothing that its command could not have.
function apply(home: Home, author: Author, printed: Printed, { action, anchored }: RecordCall): void {
  const { worktree, conversation } = author;
  if (printed.kind === "removal") return remove(home, worktree, printed.text, action);
  if (loadRecord(home, { worktree, id: printed.id })) return;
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
  keepRecord(home, record);
}

function remove(home: Home, worktree: string, id: string, action: RecordCall["action"]): void {
  if (!RECORD_ID.test(id)) return;
  const record = loadRecord<Note | Handoff>(home, { worktree, id });
  if (action === "remove note" && record?.kind !== "handoff") retireRecord(home, { worktree, id });
  if (action === "clear handoffs" && record?.kind === "handoff") archiveHandoff(home, record);
}

function anchorIn(printed: Printed): Anchor | undefined {
  const { path, start, end, hash, length } = asObject(printed.anchor);
  const isSound = typeof path === "string" && typeof hash === "string" && [start, end, length].every(Number.isInteger);
  return isSound ? { path, start, end, hash, length } as Anchor : undefined;
}
