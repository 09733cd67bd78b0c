// Visits everything under state/ without knowing who wrote it: JSON files as a whole, logs line by line.
import { removeFolderIfEmpty } from "../platform/exclusive.ts";
import {
  type FileFacts,
  linkTarget,
  listFolder,
  readUtf8,
  remove,
  withFile,
  writeAtomically,
} from "../platform/files.ts";
import { type JsonObject, parseObject } from "../platform/json.ts";
import { join, shortenWithin } from "../platform/path.ts";
import { decodeUtf8 } from "../platform/text.ts";
import { walk } from "../platform/walk.ts";
import type { Home } from "./home.ts";
import { formatOf, isFromLaterRelease } from "./store.ts";

export interface Stored {
  /** The folder directly below state/, or the name of a file there. */
  area: string;
  path: string;
  /** The file's time, or a log line's own. */
  at: number;
  /** Empty for a file that is not JSON. */
  content: JsonObject;
}

const SIZE_LIMIT = 64 << 20;
const LINE_LIMIT = 1 << 20;

interface SweepOptions {
  /** Leaves what a later release wrote untouched. */
  sparesLater?: boolean;
  /** Default: all. */
  areas?: string[];
}

/** What a write leaves when it is killed before its rename. */
export function isDraft({ path }: Stored): boolean {
  return path.endsWith(".tmp");
}

/** Erases what `isDoomed` picks, and damaged lines of logs. */
export function sweep(home: Home, isDoomed: (stored: Stored) => boolean, options: SweepOptions = {}): void {
  const { sparesLater, areas = listFolder(home.state) } = options;
  const picks = (stored: Stored) =>
    !(sparesLater && Number(stored.content.format) > formatOf(stored.path)) && isDoomed(stored);
  // A folder that was empty already may have just been made, for a file that is on its way.
  const wasFilled = new Set<string>();
  const list = (folder: string) => {
    const paths = (folder === home.state ? areas : listFolder(folder)).map((name) => join(folder, name));
    if (paths.length > 0) wasFilled.add(folder);
    return paths.filter((path) => linkTarget(path) === undefined);
  };
  const visit = (path: string, facts: FileFacts) => {
    const area = shortenWithin(home.state, path).split("/")[0]!;
    if (wasFilled.has(path)) removeFolderIfEmpty(path);
    if (facts.kind !== "file" || (sparesLater && isFromLaterRelease(path))) return;
    const text = facts.size <= SIZE_LIMIT && /\.jsonl?$/.test(path) ? readUtf8(path, SIZE_LIMIT) ?? "" : "";
    if (path.endsWith(".jsonl")) return sweepLog(area, path, text, picks);
    // A journal or a file of passages is judged by its first line, and erased whole.
    const content = parseObject(/\.(?:journal|passages)$/.test(path) ? firstLineOf(path) : text) ?? {};
    if (picks({ area, path, at: facts.modified, content })) remove(path);
  };
  for (const { path, facts } of walk(home.state, { list })) visit(path, facts);
}

function firstLineOf(path: string): string {
  return withFile(path, (file) => decodeUtf8(file.read(0, LINE_LIMIT)).split("\n", 1)[0]!) ?? "";
}

function sweepLog(area: string, path: string, text: string, picks: (stored: Stored) => boolean): void {
  const lines = text.split("\n").filter(Boolean);
  const kept = lines.filter((line) => {
    const content = parseObject(line);
    return content && !picks({ area, path, at: Number(content.at), content });
  });
  if (kept.length === 0) remove(path);
  else if (kept.length < lines.length) writeAtomically(path, `${kept.join("\n")}\n`);
}
