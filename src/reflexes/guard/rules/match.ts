// Whether a command fits a row of a rule.
import type { Invocation } from "../invocation.ts";
import { fitsPattern, wordsIn } from "../text.ts";
import { DOWNLOADED_CODE, FILE_WRITE, type Row, type RuleContext } from "./rule.ts";

const REHEARSAL = "--dry-run -dry-run --dryrun --what-if -whatif --help -help";
/** A subcommand comes early, and the search must stay short on a line with thousands of words. */
const MOST_WORDS = 48;

/** The names under which rows know an invocation. */
export function namesOf({ program, writes, runsDownload }: Invocation): string[] {
  return [writes.length ? FILE_WRITE : program, ...(runsDownload ? [DOWNLOADED_CODE] : [])];
}

export function fitsRow(
  [programs, subcommands, conditions = {}]: Row,
  call: Invocation,
  context: RuleContext,
): boolean {
  const { flags, dryRun = "", unless = "", when } = conditions;
  const { args } = call;
  if (!namesOf(call).some((name) => isAmong(programs, name))) return false;
  if (subcommands) {
    const words = args.slice(0, MOST_WORDS).map((word) => word.toLowerCase());
    if (!subcommands.split(", ").some((pattern) => startsWith(words, wordsIn(pattern)))) return false;
  }
  // A row that leaves all to `when` is for a program such as rm, whose operands could be named like a flag.
  if ((subcommands || !when) && (hasFlag(args, REHEARSAL) || args.at(-1) === "-h")) return false;
  if ((flags && !hasFlag(args, flags)) || hasFlag(args, `${dryRun} ${unless}`)) return false;
  return when?.(call, context) ?? true;
}

function isAmong(programs: string, name: string): boolean {
  if (!programs.includes("*")) return name !== "" && ` ${programs} `.includes(` ${name} `);
  return wordsIn(programs).some((program) => fitsPattern(program, name));
}

// Which options take a value differs by program, so a word after an option is tried both as a value and as a subcommand.
function startsWith(words: string[], pattern: string[], at = 0): boolean {
  const [wanted, ...rest] = pattern;
  const word = words[at];
  if (wanted === undefined) return true;
  if (word === undefined) return false;
  const isOption = word.startsWith("-");
  if (wanted === "...") return !isOption && (startsWith(words, rest, at) || startsWith(words, pattern, at + 1));
  const fits = !isOption && wanted.split("|").some((choice) => fitsPattern(choice, word));
  if (fits && startsWith(words, rest, at + 1)) return true;
  const mayBeValue = /^-[^=]*$/.test(words[at - 1] ?? "") || /^[@+]|^\w+=/.test(word);
  return (isOption || mayBeValue) && startsWith(words, pattern, at + 1);
}

/** A short flag may stand in a cluster, and its case counts. Any other may have a value, unless that switches it off. */
function hasFlag(args: string[], flags: string): boolean {
  return wordsIn(flags).some((flag) =>
    args.some((word) => {
      if (/^-\w$/.test(flag)) return /^-[a-zA-Z]{1,4}$/.test(word) && word.includes(flag[1]!);
      const [name = "", value] = word.toLowerCase().split("=", 2);
      return fitsPattern(flag, name) && value !== "false" && value !== "none";
    })
  );
}
