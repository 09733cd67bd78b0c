// The few lines of a failed command's output that say what went wrong. Programs write these markers in English
// whatever language their users speak; without one, the end of the output decides.
import { clip, head, oneLine } from "../../platform/text.ts";

const LINES_KEPT = 5;
const LINES_SEARCHED = 400;

const ALARM =
  /error|exception|panic|fatal|assert|abort|denied|refused|timed? ?out|not found|cannot|unable|undefined|mismatch|fail|^E |^[^\sa-z:]{4,24} ?[:：]/i;
const DETAIL = /expected|received|actual|\bwant|\bgot\b|missing|exceed|(?<!=)[=!]=(?!=)|\S [=!]== \S/i;
/** How test runners mark a case that failed. */
export const FAILED_CASE =
  /[×⨯✗✕✖✘●]|\bFalsified\b|\[(?:E|FAIL(?:ED)?)\]|^\d{1,3}\) |^not ok|\bFAIL(?:ED)?\b|\bFailed\b/;
/** Tallies, stack frames, passing cases and a runner's last words say that it failed, not how. */
const NOISE =
  /\b(?<!after )\d+ (?:tests? )?(?:fail(?:ed|ing|ures?)|pass|errors?\b|problem|example|tests\b)|(?:failed|failures|errors|passed|pass|succeeded)(?:: |=| )\d+(?:[, ]|\.?$)|^FAIL \S{1,200} [\d.]{1,12}s$|[✓✔√]|^(?:at |=== |\? |File "|> |ok\b|PASS|Traceback|make\b|npm (?:ERR!|error)|note: |help: |warn|\d+ \|)|\.\.\. ok$|could not compile|exit (?:code|status)/i;
/** Words that any failure has, and that so tell nothing about this one. */
const EMPTY_WORD =
  /^(?:fail|test|result|some|info|build|summary|short|stdout|stderr|unsuccessful)[a-z]{0,4}$|(?:error|exception)s?$/i;

/** The most telling first: how it failed, and where. The output must be redacted already. */
export function errorLinesOf(output: string): string[] {
  const all = output.split("\n");
  const searched = all.length > LINES_SEARCHED
    ? [...all.slice(0, LINES_SEARCHED / 4), ...all.slice(-LINES_SEARCHED * 0.75)]
    : all;
  const texts = searched.map((line) => oneLine(head(line, 600).replace(/([-=_*.─⎯])\1{3,}/g, " ")));
  const lines = [...new Set(texts)].filter((text) => /[^\s\d|^~=*_.:-]{2}/.test(text));
  let nearAlarm = 0;
  const scored = lines.map((text, index) => {
    const words = wordsOf(text).length;
    const isNoise = words === 0 || NOISE.test(text);
    const [isAlarm, isCase] = [ALARM.test(text), FAILED_CASE.test(text) && !isNoise];
    // The lines after an alarm usually hold the detail, and the one before a bare "[Failed]" names the case.
    const namesCase = /^\[failed\]/i.test(lines[index + 1] ?? "") && !isCase;
    const signs = Number(isAlarm) * 3 + Number(DETAIL.test(text) || namesCase) * 2 + nearAlarm + Number(isCase);
    nearAlarm = (isAlarm || isCase) && !isNoise ? 1.5 : nearAlarm / 2;
    return {
      text,
      isCase,
      score: signs + Math.min(words, 4) / 2 - Number(isNoise) * 7 + index / lines.length / 2,
    };
  });
  const firstCase = scored.find(({ isCase }) => isCase);
  const [best, ...rest] = scored.sort((a, b) => b.score - a.score);

  const chosen: typeof scored = [];
  for (const line of new Set([best ?? [], firstCase ?? [], ...rest].flat())) {
    if (chosen.length >= LINES_KEPT || (chosen.length >= 2 && line.score < 2)) break;
    const isRepeat = chosen.length > 0 &&
      wordsOf(line.text).every((word) => chosen.some(({ text }) => text.includes(word)));
    if (!isRepeat) chosen.push(line);
  }
  return chosen.map(({ text }) => clip(text, 220));
}

/** Whether the line by itself says that something went wrong. Otherwise a run that passes may print it too. */
export function showsError(line: string): boolean {
  return [ALARM, DETAIL, FAILED_CASE].some((sign) => sign.test(line)) && !NOISE.test(line);
}

/** The part of an error line that people quote: its message, without the place and the class. */
export function gistOf(line: string): string {
  return line.split(/[:：] |\] /).reduce((longest, part) => part.length >= longest.length ? part : longest).replace(
    /[.…]$/,
    "",
  );
}

function wordsOf(line: string): string[] {
  return (line.match(/[^\s\d!-@[-^`{-~]{3,}/g) ?? []).filter((word) => word.includes("_") || !EMPTY_WORD.test(word));
}
