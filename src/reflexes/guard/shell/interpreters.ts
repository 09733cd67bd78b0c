// Programs that run text as code: shells are followed, other languages only skimmed.
import { Options } from "../options.ts";
import type { Invocation } from "../invocation.ts";
import { byName, DOWNLOAD, MAYBE_EMPTY, wordsIn } from "../text.ts";
import { windowsScript } from "../windows/launch.ts";
import { WINDOWS_SHELLS } from "../windows/recognise.ts";
import { followInlineCode } from "./inline_code.ts";
import { type Dialect, readScript, type Run, type Shell, type ShellContext } from "./state.ts";

const SHELLS = wordsIn("sh bash dash zsh ksh mksh ash csh tcsh fish");
const STANDARD_INPUT = ["-", "/dev/stdin", "/dev/fd/0"];

/** The options that give the code itself, then those with which standard input is data or is only checked. */
const LANGUAGES = byName<[code: string[], other: string[]]>({
  "python pypy py": [["-c"], ["-m"]],
  "node nodejs": [["-e", "-p", "--eval", "--print"], ["-c", "--check"]],
  "perl ruby lua": [["-e", "-E"], ["-c"]],
  "deno bun": [["-e", "--eval"], []],
  "php": [["-r", "-R"], ["-l"]],
});

/** What the program would print, or undefined when it runs no code that the rail can see. */
export function interpret(name: string, invocation: Invocation, context: ShellContext, run: Run): string | undefined {
  const { program, args } = invocation;
  const { shell } = context;
  const follow = (dialect: Dialect, script: string, inner: Shell, input = context.input) => {
    if (script.trimStart().startsWith(DOWNLOAD)) invocation.runsDownload = true;
    return readScript(dialect, script, { ...context, shell: inner, input });
  };

  if (program === "source" || name === ".") return follow("posix", textOf(args[0] ?? "", context), shell);
  if (WINDOWS_SHELLS.includes(program)) {
    return follow(program === "cmd" ? "cmd" : "powershell", windowsScript(program, args, context.input), shell.child());
  }
  if (SHELLS.includes(program)) {
    const options = new Options(args.map((word) => word.replace(/^\+(?=[a-z]+$)/, "-")), "-o -O --rcfile", "leading");
    if (options.has("-n", "--version", "--help")) return MAYBE_EMPTY;
    const [first = "-", ...rest] = options.has("-s") ? ["-", ...options.operands] : options.operands;
    const inner = shell.child();
    inner.setArguments(options.has("-c") ? rest.slice(1) : rest);
    if (options.has("-c") && rest[0]) inner.set("0", rest[0]);
    if (options.has("-c")) return follow("posix", first, inner);
    return follow("posix", textOf(first, context), inner, STANDARD_INPUT.includes(first) ? "" : context.input);
  }
  if (name.includes("/") && /^#!.{0,40}sh\b/.test(shell.fileText(name))) {
    const inner = shell.child();
    inner.setArguments(args);
    return follow("posix", shell.fileText(name), inner);
  }
  const code = codeOf(invocation, context);
  if (code?.trimStart().startsWith(DOWNLOAD)) invocation.runsDownload = true;
  else if (code) followInlineCode(code, context, run);
  const tool = toolOf(invocation);
  if (tool) run(tool, context);
}

/** `alembic …` for `python -m alembic …`, and `artisan …` for `php artisan …`: rules know a tool by its own name. */
function toolOf({ program, args }: Invocation): string[] | undefined {
  const [code] = LANGUAGES.get(withoutVersion(program)) ?? [];
  if (!code) return undefined;
  const moduleAt = program.startsWith("py") ? args.findIndex((word) => word.startsWith("-m")) : -1;
  const options = new Options(
    args[0] === "run" ? args.slice(1) : args,
    "-W -X -d -r --require --loader --import",
    "leading",
  );
  if (moduleAt >= 0 && options.has("-m")) {
    return [args[moduleAt]!.slice(2), ...args.slice(moduleAt + 1)].filter(Boolean);
  }
  const [script, ...rest] = options.operands;
  if (!script || options.has(...code.filter((flag) => flag !== "-r"))) return undefined;
  const packaged = /node_modules\/([\w-]+)\//.exec(script)?.[1];
  return [packaged ?? script.replace(/^npm:/, ""), ...rest];
}

function codeOf({ program, args }: Invocation, context: ShellContext): string | undefined {
  const [code, other] = LANGUAGES.get(withoutVersion(program)) ?? [];
  if (!code || !other) return undefined;
  const options = new Options(args[0] === "run" ? args.slice(1) : args, [...code, "-W -X -M -I"].join(" "), "leading");
  return options.has(...other) ? undefined : options.value(...code) ?? textOf(options.operands[0] ?? "-", context);
}

/** `python` for `python3.12`. */
function withoutVersion(program: string): string {
  let end = program.length;
  while (end > 0 && "0123456789.".includes(program[end - 1]!)) end--;
  return program.slice(0, end);
}

function textOf(path: string, { shell, input }: ShellContext): string {
  return STANDARD_INPUT.includes(path) ? input : shell.fileText(path);
}
