// One command with its words expanded: record it, and follow whatever it starts in turn.
import { Options } from "../options.ts";
import { changeFolder, locate, LOST_FOLDER } from "../places.ts";
import type { Write } from "../step.ts";
import { display, DOWNLOAD, fieldsIn, MAYBE_EMPTY, programName } from "../text.ts";
import { applyBuiltin } from "./builtins.ts";
import { readFind } from "./find.ts";
import { followGit } from "./git.ts";
import { interpret } from "./interpreters.ts";
import { outputOf } from "./output.ts";
import { type Context, readScript, record, Shell } from "./state.ts";
import { unwrap, type Wrapped } from "./wrappers.ts";

const XARGS_VALUED = "-a -d -E -I -J -L -n -P -s --arg-file --delimiter --max-args --max-procs -j --jobs";

/** Returns what the command would print. */
export function run(words: string[], context: Context): string {
  const [name, ...args] = words;
  return name === undefined ? "" : context.shell.reading.nested(() => start(name, args, context));
}

export function recordWrite(write: Write, context: Context): void {
  const { shell } = context;
  shell.reading.spend(write.text.length + write.path.length);
  record(context, { writes: [write], input: "" });
  // Saving a download and running the file is the way forward that the rail itself offers.
  const text = (write.appends ? `${shell.fileText(write.path)}\n` : "") + write.text.replaceAll(DOWNLOAD, MAYBE_EMPTY);
  shell.reading.files.set(locate(write.path, shell.cwd), text);
}

function start(name: string, args: string[], context: Context): string {
  const { shell, input } = context;
  const program = programName(name);
  const step = record(context, { program, args, runsDownload: name.includes(DOWNLOAD) && display(name) === "…" });
  if (applyBuiltin(program, args, context)) return "";
  if (program === "git") return followGit(step, context);
  if (program === "xargs" || program === "parallel") return runForEach(program, args, context);
  if (program === "find" || program === "fd" || program === "fdfind") {
    const { found, commands } = readFind(program, args);
    for (const command of commands) run(command, { ...context, shell: shell.child() });
    return `${found.join("\n")}\n`;
  }
  if (program === "tee") {
    const options = new Options(args);
    for (const path of options.operands) {
      recordWrite({ path, text: input, appends: options.has("-a", "--append") }, context);
    }
    return input;
  }
  const wrapped = unwrap(program, args);
  if (wrapped) return runWrapped(wrapped, context);
  return interpret(name, step, context, run) ?? outputOf(step, shell);
}

function runWrapped({ words, script, folder, environment = [], place }: Wrapped, context: Context): string {
  const outer = context.shell;
  const shell = place === "same shell" ? outer : place ? new Shell(outer.reading, LOST_FOLDER) : outer.child();
  shell.contained = outer.contained || place === "container";
  if (folder !== undefined) shell.cwd = changeFolder(folder, shell.cwd);
  for (const [name, value] of environment) shell.export(name, value);
  return script === undefined ? run(words, { ...context, shell }) : readScript("posix", script, { ...context, shell });
}

function runForEach(program: string, args: string[], context: Context): string {
  const options = new Options(args, XARGS_VALUED, "leading");
  const listed = options.operands.indexOf(":::");
  const command = listed < 0 ? options.operands : options.operands.slice(0, listed);
  const input = options.has("-a", "--arg-file") ? MAYBE_EMPTY : context.input;
  const implied = options.has("-i", "--replace") || (program === "parallel" && command.includes("{}"));
  const placeholder = options.value("-I", "-J", "--replace") || (implied ? "{}" : undefined);
  const byLine = placeholder !== undefined || options.has("-0", "--null", "-d", "--delimiter");
  const lines = input.split(/[\n\0]/).filter(Boolean);
  const items = listed >= 0 ? options.operands.slice(listed + 1) : byLine ? lines : lines.flatMap(fieldsIn);
  const inner = { ...context, input: "", shell: context.shell.child() };
  if (placeholder === undefined) return run([...(command.length ? command : ["echo"]), ...items], inner);
  return items.map((item) => {
    context.shell.reading.spend(item.length * (command.join().split(placeholder).length - 1));
    return run(command.map((word) => word.split(placeholder).join(item)), inner);
  }).join("");
}
