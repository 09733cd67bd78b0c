// JSON files under state/, each with its format version. A later release may be run again, so its files are left alone.
import { exists, factsOf, readBytes, remove, withFile, writeAtomically } from "../platform/files.ts";
import { type JsonObject, parseObject } from "../platform/json.ts";
import { decodeUtf8 } from "../platform/text.ts";

export const FORMAT = 1;

const SIZE_LIMIT = 16 << 20;
const OPENING = /^\{"format":(\d{1,9})[,}]/;
const OPENING_BYTES = 20;

/** Undefined when the file is missing, damaged or from a later release. */
export function load<T extends object>(path: string): T | undefined {
  const { format, ...value } = read(path) ?? {};
  return format === FORMAT ? value as T : undefined;
}

/** Atomic, and the last writer wins. */
export function save(path: string, value: object): void {
  if (!isFromLaterRelease(path)) writeAtomically(path, `${JSON.stringify({ format: FORMAT, ...value })}\n`);
}

/** For what no transcript can rebuild. False when the file was already there. */
export function saveOnce(path: string, value: object): boolean {
  if (exists(path)) return false;
  save(path, value);
  return true;
}

export function discard(path: string): void {
  if (!isFromLaterRelease(path)) remove(path);
}

/** Every release writes the version first, so a few bytes tell. A file of lines goes by its first line. */
export function isFromLaterRelease(path: string): boolean {
  if (factsOf(path)?.kind !== "file") return false;
  const opening = withFile(path, (file) => decodeUtf8(file.read(0, OPENING_BYTES))) ?? "";
  return Number(OPENING.exec(opening)?.[1] ?? read(path)?.format) > FORMAT;
}

// A FIFO, folder, link loop or giant counts as damaged, so that it costs only itself and not its neighbours.
function read(path: string): JsonObject | undefined {
  try {
    const bytes = readBytes(path, SIZE_LIMIT);
    return bytes && parseObject(decodeUtf8(bytes));
  } catch (error) {
    const facts = factsOf(path);
    if (facts?.kind === "file" && facts.size <= SIZE_LIMIT) throw error;
    return undefined;
  }
}
