// A note's hold on some lines of a file. It is checked by content, so it survives edits elsewhere and commits.
import { readText } from "../platform/files.ts";
import { fingerprint } from "../platform/hash.ts";
import { isWithin, resolve } from "../platform/path.ts";

export interface Anchor {
  /** Relative to the worktree. */
  path: string;
  /** From 1, inclusive. */
  start: number;
  end: number;
  hash: string;
  /** Of the lines together: only windows of this length need hashing. */
  length: number;
}

/** Line ends and trailing spaces do not count as a change. */
export function linesOf(text: string): string[] {
  return text.replace(/\n$/, "").split("\n").map((line) => line.trimEnd());
}

export function anchorOn(path: string, lines: string[], start: number, end: number): Anchor {
  const span = lines.slice(start - 1, end).join("\n");
  return { path, start, end, hash: fingerprint(span), length: span.length };
}

/** Its answers read `src/a.ts:3-9 FRESH`, `… MOVED to 5-11` or `… STALE`. Each file is read once. */
export function anchorChecker(worktree: string): (anchor: Anchor) => string {
  const files = new Map<string, string[]>();
  return (anchor) => {
    if (!files.has(anchor.path)) files.set(anchor.path, readLines(worktree, anchor.path));
    return describeAnchor(anchor, files.get(anchor.path)!);
  };
}

function describeAnchor(anchor: Anchor, lines: string[]): string {
  const range = (start: number) =>
    anchor.end === anchor.start ? `${start}` : `${start}-${start + anchor.end - anchor.start}`;
  const starts = matchingStarts(anchor, lines);
  const state = starts.includes(anchor.start)
    ? "FRESH"
    : starts.length === 1
    ? `MOVED to ${range(starts[0]!)}`
    : "STALE";
  return `${anchor.path}:${range(anchor.start)} ${state}`;
}

function matchingStarts({ start, end, hash, length }: Anchor, lines: string[]): number[] {
  const count = end - start + 1;
  const matches = (first: number) => fingerprint(lines.slice(first - 1, first - 1 + count).join("\n")) === hash;
  if (lines.length >= end && matches(start)) return [start];
  const starts: number[] = [];
  let size = -1;
  for (let last = 1; last <= lines.length && starts.length < 2; last++) {
    size += lines[last - 1]!.length + 1 - (last > count ? lines[last - 1 - count]!.length + 1 : 0);
    if (last >= count && size === length && matches(last - count + 1)) starts.push(last - count + 1);
  }
  return starts;
}

function readLines(worktree: string, path: string): string[] {
  try {
    const file = resolve(worktree, path);
    const text = isWithin(worktree, file) ? readText(file) : undefined;
    return text === undefined ? [] : linesOf(text);
  } catch {
    return []; // Unreadable, or a link that leads out of the project.
  }
}
