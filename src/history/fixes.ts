// The table of errors that a repository's conversations got past. The index's worker writes it, and a hook reads it.
import { fingerprint } from "../platform/hash.ts";
import { join } from "../platform/path.ts";
import type { Home } from "../state/home.ts";
import { load } from "../state/store.ts";

export interface Fix {
  /** From `errorKey`, for each distinctive line of the error. */
  keys: string[];
  /** Where those lines name nothing, they may be any test's log. Then one of these failed cases must be there too. */
  cases?: string[];
  conversation: string;
  folder?: string;
  /** When the command passed. */
  at: number;
  /** Its local date, since loading the time zone would slow the hook. */
  date: string;
  /** For `rouse read`. */
  place: string;
  /** What was edited, run and said, as the agent is told. */
  account: string;
}

/** Colours, folders, hashes, and numbers but for an HTTP status. */
const VARYING =
  // deno-lint-ignore no-control-regex
  /\x1b\[[\d;]*m|(?<![\w.@~-])[\w.@~-]*(?:[\\/][\w.@~-]+)*[\\/](?=\w)|\b[\da-f]{7,}\b|\b(?!(?<=(?<!line) )[45]\d\d\b)\d[\w.]*/g;
const KEY_LENGTH = 120;
/** Of a long output, only so much of each end is looked at. */
const LOOKED_AT = 24_000;

export function fixesFile(home: Home, repository: string): string {
  return join(home.state, "index", "fixes", `${fingerprint(repository)}.json`);
}

/** Newest first. */
export function loadFixes(home: Home, repository: string): Fix[] {
  const fixes = load<{ fixes?: Fix[] }>(fixesFile(home, repository))?.fixes;
  return Array.isArray(fixes) ? fixes : [];
}

/** A line's words, without what differs from run to run. */
export function errorKey(line: string): string {
  return line.slice(0, 600).replace(VARYING, "").replace(/[\s!-/:-@[-^`{-~]+/g, " ").trim().slice(0, KEY_LENGTH);
}

/** The newest of those that share most lines with this output, and those lines' keys. */
export function fixFor(fixes: Fix[], output: string): { fix: Fix; keys: string[] } | undefined {
  const text = output.length > 2 * LOOKED_AT ? `${output.slice(0, LOOKED_AT)}\n${output.slice(-LOOKED_AT)}` : output;
  const present = new Set(text.split("\n").map(errorKey));
  let best: ReturnType<typeof fixFor>;
  for (const fix of fixes) {
    const keys = fix.keys.filter((key) => present.has(key));
    const hasCase = fix.cases?.some((key) => present.has(key)) ?? true;
    if (hasCase && keys.length > (best?.keys.length ?? 0)) best = { fix, keys };
  }
  return best;
}
