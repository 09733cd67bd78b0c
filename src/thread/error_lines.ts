// The few lines of a failed command's output that say what went wrong. Programs write these markers in English
// whatever language their users speak; without one, the end of the output decides.
import { clip, head, oneLine } from "../platform/text.ts";

export interface ErrorLine {
  text: string;
  /** 0 for the most telling. */
  rank: number;
}

const LINES_KEPT = 5;
const LINES_SEARCHED = 400;

const SIGNS: [sign: RegExp, weight: number][] = [
  [
    /error|exception|panic|fatal|assert|abort|denied|refused|timed? ?out|not found|cannot|unable|undefined|mismatch/i,
    3,
  ],
  [/\bfail(?:ed|ure)?\b|^(?:[×✗✕✖●]|not ok|E {1,8})/i, 2.5],
  [/expected|received|actual|\bwant|\bgot\b|missing|exceed|[=!]=/i, 2],
  // A runner numbers the tests that failed.
  [/^\d{1,3}\) /, 3.5],
  [/^[^\sa-z:]{4,24} ?[:：]/, 1.5],
  // Tallies, stack frames, passing cases and a runner's own last words say that it failed, not how.
  [
    /\b\d+ (?:failed|failing|passed|passing|errors?|failures?|problems?|tests?|examples?)\b|(?:failures|errors): \d/i,
    -4,
  ],
  [
    /^(?:at |File "|> |[✓✔√]|ok\b|PASS|Traceback|make(?:\[\d+\])?: |npm (?:ERR!|error)|note: |help: |\d+ \|)|\.\.\. ok$|could not compile|exit (?:code|status)/,
    -4,
  ],
  [/^\W*(?:failures?|errors?|fail(?:ed)?|(?:build|test) failed|short test summary)\b[^:]{0,24}:?\W*$|^warn/i, -4],
];

/** In the order of the output, which must be redacted already. */
export function errorLinesOf(output: string): ErrorLine[] {
  const all = output.split("\n");
  const searched = all.length > LINES_SEARCHED
    ? [...all.slice(0, LINES_SEARCHED / 4), ...all.slice(-LINES_SEARCHED * 0.75)]
    : all;
  const texts = searched.map((line) => oneLine(head(line, 600)).replace(/([-=_*─⎯])\1{3,}/g, "").trim());
  const lines = [...new Set(texts)].filter((text) => /[^\s\d|^~=*_.:-]{2}/.test(text));
  const own = lines.map((text) => SIGNS.reduce((sum, [sign, weight]) => sum + (sign.test(text) ? weight : 0), 0));
  // The line after an alarm usually holds the detail.
  const scored = lines.map((text, index) => {
    const followsAlarm = own[index]! >= 0 && (own[index - 1] ?? 0) >= 2.5;
    return { text, index, score: own[index]! + (followsAlarm ? 1.5 : 0) + index / lines.length };
  }).sort((a, b) => b.score - a.score);

  const chosen: typeof scored = [];
  for (const line of scored) {
    if (chosen.length >= LINES_KEPT || (chosen.length >= 2 && line.score < 1)) break;
    if (!chosen.some(({ text }) => repeats(text, line.text))) chosen.push(line);
  }
  return chosen.map(({ text, index }, rank) => ({ text: clip(text, 220), index, rank }))
    .sort((a, b) => a.index - b.index).map(({ text, rank }) => ({ text, rank }));
}

/** The part of an error line that people quote: its message, without the place and the class. */
export function gistOf(line: string): string {
  return line.split(/[:：] |\] /).reduce((longest, part) => part.length >= longest.length ? part : longest).replace(
    /[.…]$/,
    "",
  );
}

function repeats(shown: string, line: string): boolean {
  const words = line.match(/[^\s'"`:,()[\]>]{5,}/g) ?? [line];
  return words.every((word) => shown.includes(word) || /^(?:fail|error|stdout|stderr)/i.test(word));
}
