// Notes and handoffs: what the user or an agent wrote on purpose. A file each, which never expires.
import { exists } from "../platform/files.ts";
import { fingerprint } from "../platform/hash.ts";
import { asObject, asText, type JsonObject } from "../platform/json.ts";
import { isWithin, join } from "../platform/path.ts";
import { loadFolder } from "./folder.ts";
import type { Home } from "./home.ts";
import { type Place, sharesWork } from "./project.ts";
import { discard, load, save, saveOnce } from "./store.ts";

export interface StoredRecord extends Place {
  id: string;
  kind: "note" | "standing" | "handoff";
  at: number;
  /** Already redacted. */
  text: string;
  /** The conversation that made it, where known. */
  conversation?: string;
  /** On a handoff that has gone to its repository: the removed worktree that it was left in. */
  leftIn?: string;
}

type RecordKey = Pick<StoredRecord, "worktree" | "id">;

export const RECORD_ID = /^[0-9a-f]{6,32}$/;

function recordsFolder(home: Home, worktree: string): string {
  return join(home.state, "records", fingerprint(worktree));
}

export function recordFile(home: Home, { worktree, id }: RecordKey, extension = "json"): string {
  return join(recordsFolder(home, worktree), `${id}.${extension}`);
}

export function loadRecord<T extends StoredRecord>(home: Home, key: RecordKey): T | undefined {
  return load<T>(recordFile(home, key));
}

/** A retired record stays retired, even when a transcript that holds it is read again. */
export function keepRecord(home: Home, record: StoredRecord): void {
  const isRetired = () => exists(recordFile(home, record, "retired"));
  if (isRetired()) return;
  save(recordFile(home, record), record);
  if (isRetired()) discard(recordFile(home, record));
}

export function retireRecord(home: Home, key: RecordKey): void {
  saveOnce(recordFile(home, key, "retired"), {});
  discard(recordFile(home, key));
}

/** For what belongs to a project without git. Format 1 has the folder only in the conversation's thread. */
export function withFolder<T extends Place & { conversation?: string }>(home: Home, stored: T): T {
  if (stored.folder || !stored.conversation) return stored;
  const thread = load<JsonObject>(join(home.state, "threads", `${stored.conversation}.json`), (old) => old);
  const cwd = asText(asObject(thread?.fold).cwd);
  return cwd && isWithin(stored.worktree, cwd) ? { ...stored, folder: cwd } : stored;
}

/** Oldest first. The folder alone does not tell whose they are: another repository may have had a worktree there. */
export function listRecords<T extends StoredRecord>(home: Home, place: Place, kind: T["kind"]): T[] {
  const { worktree, repository } = place;
  const orphans = kind === "handoff" && worktree !== repository
    ? loadFolder<T>(recordsFolder(home, repository)).filter(({ leftIn }) => leftIn)
    : [];
  return [...loadFolder<T>(recordsFolder(home, worktree)), ...orphans]
    .filter((record) => record.kind === kind && typeof record.text === "string")
    .map((record) => place.folder ? withFolder(home, record) : record)
    .filter((record) => sharesWork(record, place))
    .sort((a, b) => a.at - b.at || (a.id < b.id ? -1 : 1));
}
