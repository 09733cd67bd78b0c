// Notes and handoffs: write-once files of a worktree. A sandboxed shell cannot write them, so each is also printed as
// one line, which the fold picks up from that command's result.
import { exists, listFolder } from "../platform/files.ts";
import { fingerprint } from "../platform/hash.ts";
import { type JsonObject, parseObject } from "../platform/json.ts";
import { join } from "../platform/path.ts";
import type { Home } from "./home.ts";
import { discard, load, save, saveOnce } from "./store.ts";

export interface StoredRecord extends JsonObject {
  id: string;
  /** A `removal` retires the record whose id is its `text`. */
  kind: "note" | "handoff" | "removal";
  at: number;
  /** Already redacted. */
  text: string;
  worktree: string;
  repository: string;
  /** The conversation that made it, where known. */
  conversation?: string;
}

const LINE_PREFIX = "rouse-record ";
const ID = /^[0-9a-f]{6,32}$/;

function recordsFolder(home: Home, worktree?: string): string {
  return join(home.state, "records", worktree === undefined ? "." : fingerprint(worktree));
}

export function recordFile(home: Home, { worktree, id }: StoredRecord): string {
  return join(recordsFolder(home, worktree), `${id}.json`);
}

export function recordLine({ worktree: _, repository: __, conversation: ___, ...printed }: StoredRecord): string {
  return LINE_PREFIX + JSON.stringify(printed);
}

/** The records that `recordLine` printed into a command's output, without their place. */
export function recordsIn(output: string): Pick<StoredRecord, "id" | "kind" | "at" | "text">[] {
  if (!output.includes(LINE_PREFIX)) return [];
  return output.split("\n")
    .map((line) => line.startsWith(LINE_PREFIX) ? parseObject(line.slice(LINE_PREFIX.length)) : undefined)
    .filter((record): record is StoredRecord =>
      typeof record?.id === "string" && ID.test(record.id) && typeof record.text === "string" &&
      typeof record.at === "number" && ["note", "handoff", "removal"].includes(record.kind as string)
    );
}

/** Idempotent: a record seen again only learns its conversation, and a retired one stays retired. */
export function keepRecord(home: Home, record: StoredRecord): void {
  if (record.kind === "removal") return retireRecord(home, record.worktree, record.text);
  const path = join(recordsFolder(home, record.worktree), record.id);
  if (exists(`${path}.retired`)) return;
  const kept = load<StoredRecord>(`${path}.json`);
  if (!kept || kept.conversation !== record.conversation) {
    save(`${path}.json`, { ...record, ...kept, conversation: record.conversation });
  }
}

export function retireRecord(home: Home, worktree: string, id: string): void {
  if (!ID.test(id)) return;
  const path = join(recordsFolder(home, worktree), id);
  saveOnce(`${path}.retired`, {});
  discard(`${path}.json`);
}

/** Oldest first. */
export function listRecords<T extends StoredRecord>(home: Home, worktree: string, kind: T["kind"]): T[] {
  const folder = recordsFolder(home, worktree);
  return listFolder(folder)
    .map((name) => name.endsWith(".json") ? load<T>(join(folder, name)) : undefined)
    .filter((record): record is T => record?.kind === kind)
    .sort((a, b) => a.at - b.at);
}
