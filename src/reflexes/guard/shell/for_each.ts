// xargs and GNU parallel, which run a command on each item of a list.
import { posixCommand } from "../../../platform/quote.ts";
import { Options } from "../options.ts";
import { fieldsIn, MAYBE_EMPTY } from "../text.ts";
import { readScript, type Run, type ShellContext } from "./state.ts";

const XARGS_VALUED = "-a -d -E -I -J -L -n -P -s --arg-file --delimiter --max-args --max-procs";
const PARALLEL_VALUED =
  `${XARGS_VALUED} -j -N -S --jobs --colsep --timeout --joblog --halt --delay --results --retries`;

export function runXargs(args: string[], context: ShellContext, run: Run): string {
  const options = new Options(args, XARGS_VALUED, "leading");
  const command = options.operands;
  const placeholder = options.value("-I", "-J", "--replace") || (options.has("-i", "--replace") ? "{}" : undefined);
  const lines = linesGiven(options, context);
  const inner = { ...context, input: "", shell: context.shell.child() };
  if (placeholder === undefined) {
    const items = options.has("-0", "--null", "-d", "--delimiter") ? lines : lines.flatMap(fieldsIn);
    return run([...(command.length ? command : ["echo"]), ...items], inner);
  }
  return lines.map((item) => {
    context.shell.state.spend(item.length * (command.join().split(placeholder).length - 1));
    return run(command.map((word) => word.split(placeholder).join(item)), inner);
  }).join("");
}

/** Unlike xargs, parallel joins its words and hands them to a shell. With no command, each item is one. */
export function runParallel(args: string[], context: ShellContext): string {
  const options = new Options(args, PARALLEL_VALUED, "leading");
  if (options.has("--dry-run", "--dryrun")) return MAYBE_EMPTY;
  const listAt = options.operands.findIndex((word) => /^:{3,4}\+?$/.test(word));
  const words = listAt < 0 ? options.operands : options.operands.slice(0, listAt);
  const listed = options.operands[listAt] === "::::" ? [MAYBE_EMPTY] : options.operands.slice(listAt + 1);
  const items = listAt < 0 ? linesGiven(options, context) : listed.filter((word) => !word.startsWith(":::"));
  const command = options.has("-q", "--quote") ? posixCommand(words) : words.join(" ");
  const pieces = command.split(options.value("-I") ?? /\{\d?(?:\.|\/{1,2}\.?)?\}/);
  return items.map((item) => {
    context.shell.state.spend(item.length * pieces.length);
    const word = posixCommand([item]);
    const script = command === "" ? item : pieces.length > 1 ? pieces.join(word) : `${command} ${word}`;
    return readScript("posix", script, { ...context, input: "", shell: context.shell.child() });
  }).join("");
}

function linesGiven(options: Options, { input }: ShellContext): string[] {
  return (options.has("-a", "--arg-file") ? MAYBE_EMPTY : input).split(/[\n\0]/).filter(Boolean);
}
