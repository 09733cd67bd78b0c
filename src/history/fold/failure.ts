// The check that is still failing, if one is.
import { supersedes } from "./checks.ts";
import type { Check, Failure, Fold } from "./types.ts";

interface OpenFailure extends Check {
  failure: Failure;
  /** Whether a file was edited after it. */
  isStale: boolean;
}

/**
 * The latest failure that no later run has replaced. It counts in its own turn and in the next one that does work:
 * after that the user has seen it and moved on.
 */
export function openFailure({ turns }: Pick<Fold, "turns">): OpenFailure | undefined {
  const working = turns.filter(({ files, checks }) => files.length + checks.length > 0).slice(-2);
  const events = working.flatMap(({ files, checks }) => [...files, ...checks].sort((a, b) => a.offset - b.offset));
  for (let index = events.length - 1; index >= 0; index--) {
    const check = events[index]!;
    if (!("command" in check) || !check.failure) continue;
    let isStale = false;
    const isReplaced = events.slice(index + 1).some((later) => {
      isStale ||= "path" in later;
      return "command" in later && supersedes(later.command, check, isStale);
    });
    if (!isReplaced) return { ...check, failure: check.failure, isStale };
  }
}
