// Whether a line of an error is likely to have the same cause when it comes again. It must say what went wrong, and
// with what. That a test, a build or a script failed is true of many causes.
import { errorKey } from "../fixes.ts";
import { STOP_WORDS } from "./english.ts";

const ERROR_WORDS =
  /error(?!s| trace| context)|exception|panic|fatal|denied|refus|rejected|timed out|\bnot (?:found|permitted|allowed|defined|exist|supported|set)|cannot|can't|could not|couldn't|unable to|undefined|unknown|invalid|missing|no such|failed to|already (?:in use|exists)/i;
/** A verdict, a tally, an assertion, a stack frame, advice or a line of source code. */
const STATES_NO_CAUSE =
  /exit(?:ed)? (?:with|code|status)|\b(?:build|setup|task|command|script|tests?|job|step|process|hook|compilation) (?:\S+ )?failed|failed to (?:push some|compile|run custom)|(?:could not|unable to) compile|aborting due|previous error|unexpected error|ELIFECYCLE|\bFAIL(?:ED)?\b|[✗✕×●✓✔]|\((?:fail|pass)\)|assert|expect\(|for more info|complete log|^(?:at |File "|[-+>|#] ?|\/\/|\d+ ?[|:]|(?:expected|received|hint|note|help|usage|warn\w*)\b|(?:if|return|throw|raise|const|let|func|def) )|[{;]$|[:=]= /i;
/** Messages that a runtime prints for many different bugs. */
const GENERIC_MESSAGE =
  /deadline exceeded|nil pointer|null ?pointer|out of (?:range|bounds)|segmentation|call stack size|\bcd: ?/i;
/** Compilers and runtimes use these for every kind of mistake. */
const GENERIC_WORD =
  /^(?:\w*(?:error|exception)|(?:E0|TS|CS)\d+|err|npm|fail\w*|fatal|panic\w*|cannot|unable|undefined|null|unknown|invalid|unexpected|expected|missing|found|find|mismatched|types?|values?|arguments?|parameters?|propert\w+|read\w*|object|function|method|scope|file|directory|line|column|token|syntax|string|number|assignable|occurred|something|went|wrong|request|status|code|message|main|thread|run\w*|tests?|json|decoder|input|end|char|http|go|ts|tsx|js|py|rs)$/i;
/** A code such as P1017 or ENOSPC, or a name such as `tenant_id` or `retryAfter`. */
const NAME = /^[A-Z]+\d{3,}$|^E[A-Z]{4,}$|[a-z\d]_[a-z]|[A-Z]_[A-Z]|[a-z][A-Z]/;
const LEAST_SPECIFICS = 3;

export function isDistinctive(line: string): boolean {
  const isError = ERROR_WORDS.test(line) || /\b(?:E[A-Z]{5,}|P\d{4})\b/.test(line);
  if (!isError || STATES_NO_CAUSE.test(line) || GENERIC_MESSAGE.test(line)) return false;
  return specificWords(line).length + namesIn(line) >= LEAST_SPECIFICS;
}

/** How many codes, identifiers and quoted words it has. */
export function namesIn(line: string): number {
  const isQuoted = (word: string) => ["'", '"', "`"].some((mark) => line.includes(mark + word + mark));
  return specificWords(line).reduce((sum, word) => sum + Number(NAME.test(word)) + Number(isQuoted(word)), 0);
}

function specificWords(line: string): string[] {
  return [...new Set(errorKey(line).split(" "))]
    .filter((word) => word.length > 1 && !GENERIC_WORD.test(word) && !STOP_WORDS.has(word.toLowerCase()));
}
