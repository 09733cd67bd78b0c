// What `find` and `fd` would find, and what they would run on it.
import { isEnvFile, isSourceSweep } from "../file_kinds.ts";
import { OverLimit } from "../limits.ts";
import { Options } from "../options.ts";
import { SOME_NAME, STAR } from "../text.ts";

interface FindResult {
  /** A path for each start: all below it, or only some names. */
  found: string[];
  commands: string[][];
}

const RUNS = ["-exec", "-execdir", "-ok", "-okdir"];
const BY_NAME = /^-i?(?:name|path|regex|wholename|lname)$/;
const MOST_PATHS = 10_000;

export function readFind(program: string, args: string[]): FindResult {
  return program === "find" ? readClassic(args) : readFd(args);
}

function readClassic(args: string[]): FindResult {
  let index = 0;
  while (/^-(?:[HLPEXdsx]|O\d)$/.test(args[index] ?? "")) index++;
  const starts: string[] = [];
  while (index < args.length && !/^[-(!]/.test(args[index]!)) starts.push(args[index++]!);
  if (starts.length === 0) starts.push(".");

  const commands: string[][] = [];
  const groups: boolean[] = [];
  let name: string | undefined;
  let folder: string | undefined;
  const found = () => {
    if (starts.length * (commands.length + 1) > MOST_PATHS) throw new OverLimit();
    return starts.map((start) => below(folder ? `${start}/${SOME_NAME}/${folder}` : start, name));
  };
  for (; index < args.length; index++) {
    const word = args[index]!;
    const negated = args[index - 1] === "!" || args[index - 1] === "-not" || groups.at(-1) === true;
    if (word === "(") groups.push(negated);
    else if (word === ")") groups.pop();
    else if ((word === "-o" || word === "-or") && groups.length === 0) name = undefined;
    else if (word === "-delete") commands.push(["rm", "-r", "--", ...found()]);
    else if (RUNS.includes(word)) {
      const from = index + 1;
      while (index < args.length && args[index] !== ";" && args[index] !== "+") index++;
      commands.push(...filled(args.slice(from, index), found()));
    } else if (BY_NAME.test(word)) {
      const pattern = args[++index] ?? "";
      if (!negated && word.endsWith("path")) folder = /(?<![\w.-])[\w.-]+(?=\/\*)/.exec(pattern)?.[0] ?? folder;
      // Of several names in a group, the one that matters most decides.
      if (!negated && !(name && groups.length > 0 && matters(name))) name = nameFor(pattern) ?? name;
    } else if (
      !negated &&
      (word === "-empty" || (word === "-size" && args[index + 1] === "0") ||
        (/^-x?type$/.test(word) && /^[lps]$/.test(args[index + 1] ?? "")))
    ) {
      name = SOME_NAME;
    }
  }
  return { found: found(), commands };
}

function readFd(args: string[]): FindResult {
  const runsAt = args.findIndex((word) => ["-x", "-X", "--exec", "--exec-batch"].includes(word));
  const options = new Options(runsAt < 0 ? args : args.slice(0, runsAt), "-e -t -d -E --extension --type --exclude");
  const [pattern = ".", ...starts] = options.operands;
  const name = options.has("-e", "--extension") && pattern === "."
    ? nameFor(`*.${options.value("-e", "--extension")}`)
    : nameFor(pattern);
  const found = (starts.length ? starts : ["."]).map((start) => below(start, name));
  const command = args.slice(runsAt + 1).filter((word) => word !== ";");
  return { found, commands: runsAt < 0 ? [] : filled(command.includes("{}") ? command : [...command, "{}"], found) };
}

/** Undefined for a pattern that every name fits. An age or a size may fit every file too, so they never count. */
function nameFor(pattern: string): string | undefined {
  if (pattern === ".git") return pattern;
  if (new RegExp(`^[*./${STAR}]*$`).test(pattern)) return undefined;
  // The name or the ending is kept, since it tells source files from build products.
  const name = pattern.replaceAll(STAR, "*").replace(/^\.\*\\\.(?:\\?\()?(\w+).*/, "*.$1"); // Also as a regular expression.
  return /^\*?[\w.-]+\*?$/.test(name) && name !== ".." ? `${SOME_NAME}/${name.replaceAll("*", SOME_NAME)}` : SOME_NAME;
}

function matters(name: string): boolean {
  return isEnvFile(name) || isSourceSweep(`/${name}`, undefined);
}

function below(start: string, name: string | undefined): string {
  return `${start}/${name ?? STAR + STAR}`;
}

function filled(command: string[], paths: string[]): string[][] {
  if (command.join().split("{}").length * paths.join().length + command.length * paths.length > 100 * MOST_PATHS) {
    throw new OverLimit();
  }
  return paths.map((path) => command.map((word) => word.split("{}").join(path)));
}
