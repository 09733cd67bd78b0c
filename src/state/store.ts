// JSON files under state/, each with its format version. A later release may be run again, so its files are left alone.
import { exists, factsOf, readBytes, remove, withFile, writeAtomically } from "../platform/files.ts";
import { type JsonObject, parseObject } from "../platform/json.ts";
import { decodeUtf8 } from "../platform/text.ts";

/** Of all files but those whose shape has changed since. */
export const FORMAT = 1;
const FORMAT_2 = /[\\/](?:threads|inherited)[\\/][^\\/]+$/;

const SIZE_LIMIT = 16 << 20;
const OPENING = /^\{"format":(\d{1,9})[,}]/;
const OPENING_BYTES = 20;

/** The format in which this release writes that file. */
export function formatOf(path: string): number {
  return FORMAT_2.test(path) ? 2 : FORMAT;
}

/** Undefined when the file is missing, damaged or from a later release. `convert` takes an earlier format. */
export function load<T extends object>(path: string, convert?: (old: JsonObject) => T): T | undefined {
  const { format, ...value } = read(path) ?? {};
  if (format === formatOf(path)) return value as T;
  return Number(format) < formatOf(path) ? convert?.(value) : undefined;
}

/** Atomic, and the last writer wins. */
export function save(path: string, value: object): void {
  if (!isFromLaterRelease(path)) writeAtomically(path, `${JSON.stringify({ format: formatOf(path), ...value })}\n`);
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
  return Number(OPENING.exec(opening)?.[1] ?? read(path)?.format) > formatOf(path);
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
