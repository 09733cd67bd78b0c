import type { OpenFile } from "./files.ts";
import { concatenate } from "./stdio.ts";

/** Longer lines are skipped. Those that people bring, with pasted images, stay under it. */
export const LINE_LIMIT = 8 << 20;
const CHUNK = 256 << 10;
const NEWLINE = 0x0a;

/**
 * Calls `visit` for each line that starts at or after `from` and ends, with its newline, before `to`.
 * Returns the offset after the last such line: an unfinished one is left for next time.
 */
export function scanLines(
  file: OpenFile,
  from: number,
  to: number,
  visit: (line: Uint8Array, offset: number) => void,
): number {
  let lineStart = from;
  let pieces: Uint8Array[] = [];
  for (let position = from; position < to;) {
    const chunk = file.read(position, Math.min(CHUNK, to - position));
    if (chunk.length === 0) break;
    let rest = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, rest)) {
      if (position + end - lineStart <= LINE_LIMIT) {
        visit(concatenate([...pieces, chunk.subarray(rest, end)]), lineStart);
      }
      pieces = [];
      rest = end + 1;
      lineStart = position + rest;
    }
    position += chunk.length;
    if (position - lineStart > LINE_LIMIT) pieces = [];
    else if (rest < chunk.length) pieces.push(chunk.subarray(rest));
  }
  return lineStart;
}
