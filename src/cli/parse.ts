import { parseArgs } from "@std/cli/parse-args";
import { findHome } from "../state/home.ts";
import { type Command, COMMON_FLAGS, type Flag, type Input, takesValue } from "./command.ts";
import { UsageError } from "../platform/errors.ts";
import { didYouMean, nearest } from "../platform/suggest.ts";

const FLAG = /^--?[a-z][\w-]*(?==|$)/i;
/** Marks an argument as text, or the parser would make a number of "007", a flag of "- x" and a switch's value of "true". */
const TEXT = "\0";

export function parseInput(name: string, command: Command, args: string[], commands: Input["commands"]): Input {
  const flags = { ...command.flags, ...COMMON_FLAGS };
  const names = Object.keys(flags);
  refuseUnknownFlags(name, flags, args);
  const parsed: Record<string, unknown> = parseArgs(
    args.map((each) => each === "--" || FLAG.test(each) ? each : TEXT + each),
    {
      boolean: names.filter((flag) => !takesValue(flags[flag]!)),
      string: names.filter((flag) => takesValue(flags[flag]!)),
      collect: names.filter((flag) => flags[flag]!.repeats),
    },
  );
  const values = (flag: string) =>
    [parsed[flag]].flat().filter((value) => typeof value === "string").map((value) => value.replace(TEXT, ""));
  const words = values("_");
  const has = (flag: string) => parsed[flag] === true || values(flag).length > 0;
  for (const flag of names) for (const value of values(flag)) checkValue(flag, flags[flag]!, value);
  if (words.length > 0 && !command.operands) {
    throw new UsageError(`rouse ${name} takes no "${words[0]}". See rouse ${name} --help.`);
  }
  return {
    words,
    get home() {
      return findHome(values("home")[0]);
    },
    flags: names.filter(has),
    has,
    value: (flag) => values(flag).at(-1),
    values,
    commands,
  };
}

function refuseUnknownFlags(name: string, flags: Record<string, Flag>, args: string[]): void {
  const typed = args.slice(0, args.includes("--") ? args.indexOf("--") : undefined).flatMap((each) =>
    FLAG.exec(each) ?? []
  );
  const unknown = typed.find((flag) => !flag.startsWith("--") || !Object.hasOwn(flags, flag.slice(2)));
  if (unknown === undefined) return;
  const hint = hintFor(unknown.replace(/^-+/, ""), flags);
  throw new UsageError(`rouse ${name} has no flag ${unknown}.${hint || ` See rouse ${name} --help.`}`);
}

function hintFor(unknown: string, flags: Record<string, Flag>): string {
  const negated = unknown.match(/^(?:no|without)-(.+)/)?.[1];
  if (negated === undefined) return didYouMean(`--${unknown}`, Object.keys(flags).map((flag) => `--${flag}`));
  // The flag that is nearest in spelling would do the opposite.
  const part = nearest(negated, flags.without?.choices ?? []);
  return part ? ` Did you mean --without ${part}?` : "";
}

function checkValue(name: string, { value: placeholder, choices }: Flag, value: string): void {
  const wanted = choices ? `one of ${choices.join(", ")}` : placeholder;
  if (value === "") throw new UsageError(`--${name} needs a value: ${wanted}.`);
  if (choices && !choices.includes(value)) {
    throw new UsageError(`--${name} cannot be "${value}": use ${wanted}.${didYouMean(value, choices)}`);
  }
}
