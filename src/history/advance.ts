// Folds what a transcript has gained since the cursor.
import type { Transcripts } from "../core/host.ts";
import { type OpenFile, withFile } from "../platform/files.ts";
import { fingerprint } from "../platform/hash.ts";
import { parseObject } from "../platform/json.ts";
import { scanLines } from "../platform/lines.ts";
import { decodeUtf8 } from "../platform/text.ts";
import type { Entry } from "../core/entry.ts";
import { applyEntry } from "./fold/fold.ts";
import { newThread, type Thread } from "./thread.ts";

export type Reader = Pick<Transcripts, "read" | "skips">;

export interface AdvanceOptions {
  /** With more new bytes than this, only their head and tail are folded and the thread is marked `partial`. */
  limit?: number;
  /** Whether a working directory belongs to the project. Default: all do. */
  belongs?(cwd: string): boolean;
  /** Sees each entry that is folded. */
  observe?(entry: Entry): void;
}

/** What a hook folds by itself; about a tenth of a second. */
export const HOOK_LIMIT = 16 << 20;
const PEEK = 160;
const SEAL_LENGTH = 96;

/** Whether anything changed. A missing or empty transcript leaves the thread as it was. */
export function advance(thread: Thread, reader: Reader, options: AdvanceOptions = {}): boolean {
  if (!thread.transcript) return false;
  return withFile(thread.transcript, (file) => {
    if (file.size === 0) return false;
    const rewritten = thread.cursor > 0 && sealAt(file, thread.cursor) !== thread.seal;
    if (rewritten) Object.assign(thread, newThread(thread), { outside: undefined });
    const before = thread.cursor;
    const visit = (line: Uint8Array, offset: number) => foldLine(thread, reader, line, offset, options);
    const { limit = Infinity } = options;
    if (file.size - before > limit) {
      scanLines(file, before, before + limit / 4, visit);
      scanLines(file, file.size - limit / 2, file.size, visit);
      thread.partial = true;
      return true;
    }
    thread.cursor = scanLines(file, before, file.size, visit);
    thread.seal = sealAt(file, thread.cursor);
    return rewritten || thread.cursor !== before;
  }) ?? false;
}

function sealAt(file: OpenFile, cursor: number): string {
  const length = Math.min(cursor, SEAL_LENGTH);
  return fingerprint(decodeUtf8(file.read(cursor - length, length)));
}

function foldLine(thread: Thread, reader: Reader, line: Uint8Array, offset: number, options: AdvanceOptions): void {
  if (line.length > PEEK * 8 && reader.skips?.(decodeUtf8(line.subarray(0, PEEK)))) return;
  const record = parseObject(decodeUtf8(line));
  if (!record) return;
  for (const entry of reader.read(record, thread.memo)) {
    // Once inside, a conversation stays the project's, wherever its shell wanders.
    if (entry.kind === "place" && entry.cwd && thread.outside !== false) {
      thread.outside = !(options.belongs?.(entry.cwd) ?? true);
    }
    const forgotten = thread.forgottenAt !== undefined && (entry.at ?? thread.fold.lastAt) <= thread.forgottenAt;
    if (thread.outside || (forgotten && entry.kind !== "place")) {
      thread.memo = {};
      continue;
    }
    applyEntry(thread.fold, entry, offset);
    options.observe?.(entry);
  }
}
