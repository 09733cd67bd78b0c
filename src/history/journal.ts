// For a host that keeps no transcript file, Rouse keeps one of neutral entries and folds it like any other.
import { appendText } from "../platform/files.ts";
import { now } from "../platform/system.ts";
import { head } from "../platform/text.ts";
import { redact } from "../state/redact.ts";
import { FORMAT, isFromLaterRelease } from "../state/store.ts";
import type { Transcripts } from "../core/host.ts";
import { jsonlReader } from "../hosts/shared/jsonl.ts";
import type { Entry } from "../core/entry.ts";

const TEXT_LIMIT = 16_000;

export function isJournal(path: string | undefined): boolean {
  return path?.endsWith(".journal") ?? false;
}

export function appendJournal(path: string, entries: Entry[]): void {
  const stored = (_: string, value: unknown) => typeof value === "string" ? shorten(redact(value)) : value;
  const lines = entries.map((entry) =>
    `${JSON.stringify({ format: FORMAT, ...entry, at: entry.at ?? now() }, stored)}\n`
  );
  if (lines.length > 0 && !isFromLaterRelease(path)) appendText(path, lines.join(""));
}

export const readJournal: Transcripts["read"] = jsonlReader({
  entriesOf: (record) =>
    record.format === FORMAT && typeof record.kind === "string" ? [record as unknown as Entry] : [],
});

/** The entry that voids all that a journal holds from after this time, if it holds any. */
export function rewindsTo(path: string, time: number): Entry[] {
  let from: number | undefined;
  readJournal(path, undefined, ({ at = 0 }, { offset }) => {
    if (at <= time) return;
    from = offset;
    return "stop";
  });
  return from === undefined ? [] : [{ kind: "rewind", from }];
}

// A command says why it failed at the end of its output.
function shorten(text: string): string {
  if (text.length <= TEXT_LIMIT) return text;
  return `${head(text, TEXT_LIMIT / 2)}\n…\n${text.slice(-TEXT_LIMIT / 2).toWellFormed()}`;
}
