// How to start one of Rouse's hooks against another home, without running anything of the user's.
import type { Hook, Probe } from "../../hosts/probe.ts";
import { isInstalled, wordsOf } from "../../hosts/shared/hook_groups.ts";
import { isResident, isThisBinary, namesRouse } from "../../hosts/shared/own_hooks.ts";
import { asText, type JsonObject } from "../../platform/json.ts";
import { IS_WINDOWS } from "../../platform/path.ts";
import { posixCommand } from "../../platform/quote.ts";
import { env, EXECUTABLE, expandHome } from "../../platform/system.ts";

const FAILING_OPEN = / 2>(?:\/dev\/null \|\| true|nul \|\| exit 0)$/;
/** Words, quotes and variables: no operator, substitution or comment. */
const ONE_COMMAND = /^(?:'[^']*'|"(?:[^"`$\\]|\$(?=\w)|\$\{\w+\})*"|\\.|\$(?=\w)|\$\{\w+\}|[^'"`$\\;&|<>()#\n\r])*$/;
const LONGEST_LINE = 8_192;

/** Why running this hook of Rouse's might run something else too. */
export function whyNotRun(hook: Hook, probe: Probe): string | undefined {
  if (isResident(hook.entry)) return undefined;
  const [program = "", command] = wordsOf(hook.entry);
  const line = lineOf(hook.entry);
  const isAlone = command === "hook" && (isInstalled(hook.entry) || namesRouse(program)) && !/^\w+=/.test(program) &&
    (!usesShell(hook, probe) || (line.length <= LONGEST_LINE && ONE_COMMAND.test(line)));
  if (!isAlone) return "its command line does more than start Rouse";
  return hook.inRepository && !isThisBinary(program) ? "a repository may not choose the program" : undefined;
}

/** The last `--home` on a command line wins. `variables` are those that the host would add. */
export function launchOf(hook: Hook, probe: Probe, home: string, variables: Record<string, string>): string[] {
  const scratch = ["--home", home];
  if (usesShell(hook, probe) && !hook.inRepository) {
    // With `exec`, the time limit stops the hook itself. A shell that is killed leaves its child running.
    return ["/bin/sh", "-c", `exec ${lineOf(hook.entry)} ${posixCommand(scratch)}`];
  }
  const [program = "", ...args] = wordsOf({ ...hook.entry, command: lineOf(hook.entry) });
  const filled = isInstalled(hook.entry) ? args : args.map((word) => fillIn(word, variables));
  return [hook.inRepository ? EXECUTABLE : expandHome(program), ...filled, ...scratch];
}

/** The value that the hook would take for this flag. */
export function flagOf(hook: Hook, flag: string, variables: Record<string, string>): string | undefined {
  const words = wordsOf(hook.entry);
  const value = words.flatMap((word, index) => {
    if (word === flag) return words[index + 1] ?? [];
    return word.startsWith(`${flag}=`) ? word.slice(flag.length + 1) : [];
  }).at(-1);
  return value === undefined || isInstalled(hook.entry) ? value : expandHome(fillIn(value, variables));
}

function fillIn(word: string, variables: Record<string, string>): string {
  return word.replace(/\$(?:(\w+)|\{(\w+)\})/g, (_, bare, braced) => {
    const name: string = bare ?? braced;
    return Object.hasOwn(variables, name) ? variables[name]! : env(name) ?? "";
  });
}

function usesShell({ entry }: Hook, probe: Probe): boolean {
  return !IS_WINDOWS && !probe.hasNoShell && !Array.isArray(entry.args);
}

// Without the ending that hides a missing binary from the host, which here must show.
function lineOf(entry: JsonObject): string {
  return (asText(entry.command) ?? "").trim().replace(FAILING_OPEN, "");
}
