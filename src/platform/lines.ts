// Reads a file of JSON lines in bounded memory, however long the file or a line.
import type { OpenFile } from "./files.ts";
import { concatenate } from "./stdio.ts";

/** A line that is still longer than this once its giant strings are shortened is skipped. */
export const LINE_LIMIT = 8 << 20;
const CHUNK = 256 << 10;
const FIRST_CHUNK_BACK = 8 << 10;
const [NEWLINE, QUOTE, BACKSLASH] = [0x0a, 0x22, 0x5c];
/** Of `\uXXXX`. */
const LONGEST_ESCAPE = 6;

/**
 * Calls `visit` for each line that starts at or after `from` and ends, with its newline, before `to`, until it returns
 * true. Returns the offset after the last line visited: an unfinished one is left for next time.
 */
export function scanLines(
  file: OpenFile,
  from: number,
  to: number,
  visit: (line: Uint8Array, offset: number, end: number) => boolean | void,
): number {
  let lineStart = from;
  let pieces: Uint8Array[] = [];
  let kept = 0;
  for (let position = from; position < to;) {
    const chunk = file.read(position, Math.min(CHUNK, to - position));
    if (chunk.length === 0) break;
    let rest = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, rest)) {
      const next = position + end + 1;
      if (kept <= LINE_LIMIT && visit(concatenate([...pieces, chunk.subarray(rest, end)]), lineStart, next)) {
        return next;
      }
      [pieces, kept, rest, lineStart] = [[], 0, end + 1, next];
    }
    position += chunk.length;
    const piece = kept >= CHUNK ? withoutStringMiddle(chunk) : chunk.subarray(rest);
    kept += piece.length;
    if (kept > LINE_LIMIT) pieces = [];
    else if (piece.length > 0) pieces.push(piece);
  }
  return lineStart;
}

/** The lines that end before `offset`, the nearest first, each with its offset. Those over the limit are passed over. */
export function* linesBefore(file: OpenFile, offset: number): Generator<[line: Uint8Array, offset: number]> {
  let pieces: Uint8Array[] = [];
  let lineEnd = offset - 1;
  for (let end = lineEnd, size = FIRST_CHUNK_BACK; end > 0; size = Math.min(2 * size, CHUNK)) {
    const start = Math.max(0, end - size);
    let chunk = file.read(start, end - start);
    for (let at = chunk.lastIndexOf(NEWLINE); at >= 0; at = chunk.lastIndexOf(NEWLINE)) {
      if (lineEnd - start - at <= LINE_LIMIT) yield [concatenate([chunk.subarray(at + 1), ...pieces]), start + at + 1];
      [pieces, lineEnd, chunk] = [[], start + at, chunk.subarray(0, at)];
    }
    pieces = lineEnd - start > LINE_LIMIT ? [] : [chunk, ...pieces];
    end = start;
  }
  if (pieces.length > 0) yield [concatenate(pieces), 0];
}

// A chunk in which no string starts or ends is the middle of a giant one: a screenshot, or a huge paste. Only its edges
// are kept, cut between escapes, so that the line is still JSON and the words beside the screenshot can be read.
function withoutStringMiddle(chunk: Uint8Array): Uint8Array {
  for (let at = chunk.indexOf(QUOTE); at >= 0; at = chunk.indexOf(QUOTE, at + 1)) {
    let before = at;
    while (chunk[before - 1] === BACKSLASH) before--;
    if ((at - before) % 2 === 0 || before === 0) return chunk;
  }
  const isBetweenEscapes = (at: number) => !chunk.subarray(at - LONGEST_ESCAPE, at).includes(BACKSLASH);
  let [first, last] = [LONGEST_ESCAPE, chunk.length];
  while (first < last && !isBetweenEscapes(first)) first++;
  while (first < last && !isBetweenEscapes(last)) last--;
  return first < last ? concatenate([chunk.subarray(0, first), chunk.subarray(last)]) : chunk;
}
