// Commands that change the shell itself.
import { Options } from "../options.ts";
import { changeFolder } from "../places.ts";
import { BREAK, byName, MAYBE_EMPTY } from "../text.ts";
import type { ShellContext } from "./state.ts";

type Builtin = (args: string[], context: ShellContext) => void;

const cd: Builtin = (args, { shell }) => {
  const [target = shell.get("HOME")] = new Options(args).operands;
  shell.moveTo(changeFolder(target === "-" ? shell.get("OLDPWD") : target, shell.cwd));
};

const exportAll: Builtin = (args, { shell }) => {
  for (const name of new Options(args).operands) shell.export(name);
};

const BUILTINS = byName<Builtin>({
  cd,
  pushd(args, context) {
    context.shell.folderStack.push(context.shell.cwd);
    cd(args.length ? args : [MAYBE_EMPTY], context);
  },
  popd: (_, context) => cd([context.shell.folderStack.pop() ?? "."], context),
  export: exportAll,
  declare(args, context) {
    if (new Options(args).has("-x")) exportAll(args, context);
  },
  unset(args, { shell }) {
    for (const name of new Options(args).operands) shell.set(name, MAYBE_EMPTY);
  },
  set(args, { shell }) {
    if (args[0] === "--") shell.setArguments(args.slice(1));
  },
  trap(args, context) {
    const [script = ""] = new Options(args, "", "leading").operands;
    context.shell.state.traps.push({ script, context });
  },
  shift: (_, { shell }) => shell.setArguments(shell.get("@").split(BREAK).slice(1)),
  // The variable holds all the lines at once, so that one pass through a loop judges them all.
  read(args, { shell, input }) {
    const names = new Options(args, "-d -n -N -p -t -u").operands;
    for (const name of names) shell.set(name, names.length === 1 ? linesOf(input) : MAYBE_EMPTY);
  },
  "mapfile readarray"(args, { shell, input }) {
    shell.set(new Options(args, "-d -n -O -s -u").operands[0] ?? "MAPFILE", linesOf(input));
  },
});

function linesOf(input: string): string {
  return input.split(/[\n\0]/).filter(Boolean).join(BREAK) || MAYBE_EMPTY;
}

/** False for any other program. */
export function applyBuiltin(program: string, args: string[], context: ShellContext): boolean {
  BUILTINS.get(program)?.(args, context);
  return BUILTINS.has(program);
}
