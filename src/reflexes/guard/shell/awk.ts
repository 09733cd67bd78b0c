// The commands that an awk program puts together from strings and fields.
import { Options } from "../options.ts";
import { fieldsIn, MAYBE_EMPTY, SOME_NAME, WORK_FILES } from "../text.ts";
import { readScript, type ShellContext } from "./state.ts";

/** Follows `system(…)` and `print … | "sh"`, and returns what `print` would print. */
export function followAwk(args: string[], context: ShellContext): string | undefined {
  const [program = ""] = new Options(args, "-F -v -f").operands;
  // A pattern picks some of the lines.
  const field = context.input.includes(WORK_FILES) && /^\s*(?:\/[^/]*\?[^/]*\/\s*)?\{/.test(program)
    ? `./${WORK_FILES}`
    : undefined;
  const line = fieldsIn(context.input).length === 1 && context.input.includes("/") ? context.input.trim() : SOME_NAME;
  const string = String.raw`"(?:[^"\\]|\\.){0,999}"`;
  const expression = String.raw`(?:${string}|[\w$ ,]){1,200}`;
  const calls = new RegExp(String.raw`\b(system ?\(|printf?\b ?\(?)(${expression})(\| ?"(?:ba)?sh")?|${string}`, "g");
  let printed = "";
  for (const [, call, parts = "", toShell] of program.matchAll(calls)) {
    if (!call) continue;
    const text = (parts.match(new RegExp(`${string}|\\$?\\w+|,`, "g")) ?? ["$0"]).map((part) => {
      if (part.startsWith('"')) return part.slice(1, -1).replace(/\\(.)/g, (_, next) => next === "n" ? "\n" : next);
      return part === "," ? " " : part.startsWith("$") ? field ?? line : MAYBE_EMPTY;
    }).join("");
    if (call.startsWith("system") || toShell) readScript("posix", text, { ...context, shell: context.shell.child() });
    else if (field || parts.includes('"')) printed += `${text}\n`;
  }
  return printed || undefined;
}
