import { parseArgs } from "@std/cli/parse-args";
import { findHome } from "../state/home.ts";
import { type Command, COMMON_FLAGS, type Flag, type Input, takesValue } from "./command.ts";
import { UsageError } from "../platform/errors.ts";
import { didYouMean, nearest } from "../platform/suggest.ts";

export function parseInput(name: string, command: Command, args: string[], commands: Input["commands"]): Input {
  const flags = { ...command.flags, ...COMMON_FLAGS };
  const { given, words } = separate(name, flags, args);
  const names = Object.keys(flags);
  const parsed: Record<string, unknown> = parseArgs(given, {
    boolean: names.filter((flag) => !takesValue(flags[flag]!)),
    string: names.filter((flag) => takesValue(flags[flag]!)),
    collect: names.filter((flag) => flags[flag]!.repeats),
  });
  const values = (flag: string) => [parsed[flag]].flat().filter((value) => typeof value === "string");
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

// The parser would turn "007" into a number and swallow a "true" after a switch, so it sees only `--flag[=value]`.
function separate(name: string, flags: Record<string, Flag>, args: string[]): { given: string[]; words: string[] } {
  const given: string[] = [];
  const words: string[] = [];
  const rest = [...args];
  for (let argument = rest.shift(); argument !== undefined; argument = rest.shift()) {
    const typed = argument.split("=")[0]!;
    if (argument === "--") words.push(...rest.splice(0));
    else if (!/^--?[a-z][\w-]*$/i.test(typed)) words.push(argument);
    else if (!typed.startsWith("--") || !Object.hasOwn(flags, typed.slice(2))) {
      const hint = hintFor(typed.replace(/^-+/, ""), flags);
      throw new UsageError(`rouse ${name} has no flag ${typed}.${hint || ` See rouse ${name} --help.`}`);
    } else if (typed !== argument || !takesValue(flags[typed.slice(2)]!)) given.push(argument);
    else given.push(`${argument}=${rest[0]?.startsWith("--") ? "" : rest.shift() ?? ""}`);
  }
  return { given, words };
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
