// JSON files under state/, each with its format version.
import { exists, readBytes, writeAtomically } from "../platform/files.ts";
import { parseObject } from "../platform/json.ts";
import { decodeUtf8 } from "../platform/text.ts";

export const FORMAT = 1;

// Paths seen to hold a later release's format. That release may be run again, so they are never overwritten.
const fromLaterRelease = new Set<string>();

/** Undefined when the file is missing, damaged or from a later release. */
export function load<T extends object>(path: string): T | undefined {
  const bytes = readBytes(path);
  const { format, ...value } = (bytes && parseObject(decodeUtf8(bytes))) ?? {};
  if (typeof format === "number" && format > FORMAT) fromLaterRelease.add(path);
  return format === FORMAT ? value as T : undefined;
}

/** Atomic, and the last writer wins. Call `load` first wherever a later release may have written the file. */
export function save(path: string, value: object): void {
  if (!fromLaterRelease.has(path)) writeAtomically(path, `${JSON.stringify({ format: FORMAT, ...value })}\n`);
}

/** For what no transcript can rebuild. False when the file was already there. */
export function saveOnce(path: string, value: object): boolean {
  if (exists(path)) return false;
  save(path, value);
  return true;
}

export function isFromLaterRelease(path: string): boolean {
  load(path);
  return fromLaterRelease.has(path);
}
