// One command with its words expanded: record it, and follow whatever it starts in turn.
import { Options } from "../options.ts";
import { changeFolder, locate, LOST_FOLDER } from "../places.ts";
import type { FileWrite } from "../invocation.ts";
import { display, DOWNLOAD, MAYBE_EMPTY, programName } from "../text.ts";
import { followAwk } from "./awk.ts";
import { applyBuiltin } from "./builtins.ts";
import { readFind } from "./find.ts";
import { runParallel, runXargs } from "./for_each.ts";
import { followGit } from "./git.ts";
import { interpret } from "./interpreters.ts";
import { outputOf } from "./output.ts";
import { readScript, record, Shell, type ShellContext } from "./state.ts";
import { unwrap, type Wrapped } from "./wrappers.ts";

/** Returns what the command would print. */
export function run(words: string[], context: ShellContext): string {
  const [name, ...args] = words;
  return name === undefined ? "" : context.shell.state.nested(() => start(name, args, context));
}

export function recordWrite(write: FileWrite, context: ShellContext): void {
  const { shell } = context;
  shell.state.spend(write.text.length + write.path.length);
  record(context, { writes: [write], input: "" });
  // Saving a download and running the file is the way forward that the rail itself offers.
  const text = (write.appends ? `${shell.fileText(write.path)}\n` : "") + write.text.replaceAll(DOWNLOAD, MAYBE_EMPTY);
  shell.state.files.set(locate(write.path, shell.cwd), text);
}

function start(name: string, args: string[], context: ShellContext): string {
  const { shell, input } = context;
  const program = programName(name);
  const invocation = record(context, { program, args, runsDownload: name.includes(DOWNLOAD) && display(name) === "…" });
  if (applyBuiltin(program, args, context)) return "";
  if (program === "git") return followGit(invocation, context);
  if (program === "xargs") return runXargs(args, context, run);
  if (program === "parallel") return runParallel(args, context);
  if (["awk", "gawk", "mawk"].includes(program)) return followAwk(args, context) ?? outputOf(invocation, shell);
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
  return interpret(name, invocation, context, run) ?? outputOf(invocation, shell);
}

function runWrapped({ words, script, folder, environment = [], place }: Wrapped, context: ShellContext): string {
  const outer = context.shell;
  const shell = place === "same shell" ? outer : place ? new Shell(outer.state, LOST_FOLDER) : outer.child();
  shell.contained = outer.contained || place === "container";
  if (folder !== undefined) shell.cwd = changeFolder(folder, shell.cwd);
  for (const [name, value] of environment) shell.export(name, value);
  return script === undefined ? run(words, { ...context, shell }) : readScript("posix", script, { ...context, shell });
}
