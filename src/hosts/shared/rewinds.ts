// Some transcripts are trees. After a rewind the dropped branch stays in the file, and the next record names an earlier
// one as its parent.
import { type JsonObject, parseObject } from "../../platform/json.ts";
import { linesBefore } from "../../platform/lines.ts";
import { decodeUtf8 } from "../../platform/text.ts";
import type { Entry } from "../../core/entry.ts";
import type { Line } from "./jsonl.ts";

export interface RewindMemo extends JsonObject {
  lastPromptOffset?: number;
  /** Whether any record has named a parent. Where none does, a missing parent says nothing. */
  isTree?: boolean;
  /** How often a parent was not in the file. Each such search reads all of it. */
  orphans?: number;
}

export interface TreeShape {
  idKey: string;
  parentKey: string;
  /** Whether a record is a message or a compaction, as against bookkeeping. */
  isMessage(record: JsonObject): boolean;
}

const ORPHAN_LIMIT = 3;

/** The rewind that a prompt or a compaction implies. Parallel tool calls branch too, but never past a prompt. */
export function rewindsBefore(parent: unknown, memo: RewindMemo, line: Line, tree: TreeShape): Entry[] {
  const { lastPromptOffset, orphans = 0 } = memo;
  if (lastPromptOffset === undefined || parent === undefined || !memo.isTree || orphans >= ORPHAN_LIMIT) return [];
  const from = branchOffset(parent, line, tree);
  if (from === undefined) memo.orphans = orphans + 1;
  return from !== undefined && from <= lastPromptOffset ? [{ kind: "rewind", from }] : [];
}

/** Just past the start of the nearest ancestor that is a message, or 0 if there is none. */
function branchOffset(parent: unknown, { file, offset }: Line, tree: TreeShape): number | undefined {
  if (parent === null) return 0;
  for (const [bytes, start] of linesBefore(file, offset)) {
    const text = decodeUtf8(bytes);
    const record: JsonObject | undefined = text.includes(`"${parent}"`) ? parseObject(text) : undefined;
    if (!record || record[tree.idKey] !== parent) continue;
    if (tree.isMessage(record)) return start + 1;
    parent = record[tree.parentKey];
    if (parent === null) return 0;
  }
  return undefined;
}
