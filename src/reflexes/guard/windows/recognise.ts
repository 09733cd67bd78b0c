import type { Invocation } from "../invocation.ts";
import { wordsIn } from "../text.ts";

export const WINDOWS_SHELLS = ["cmd", "powershell", "pwsh"];

const VERBS = wordsIn("get set add new remove clear copy move test invoke format initialize out write push select");
const NOUNS = wordsIn(
  "item childitem content location path expression webrequest restmethod object volume disk partition file host " +
    "output string executionpolicy",
);
const REMOVE_ITEM_FLAGS = ["-recurse", "-force", "-fo", "-path", "-literalpath"];
const POWERSHELL_SYNTAX = /^\s*(?:(?:iex|invoke-expression|&|\.) ?[("$]|\$[\w:]+ ?=|(?:if|foreach) ?\([$(a-z]+[ -])/i;

/** Whether a line that was read as POSIX shell, with these invocations, is really PowerShell or cmd. */
export function isWindowsLine(line: string, invocations: Invocation[], isMalformed: boolean): boolean {
  if (invocations.some(({ program }) => WINDOWS_SHELLS.includes(program))) return false; // Already read as such.
  const looksSo = invocations.some(isWindowsCommand) || (isMalformed && POWERSHELL_SYNTAX.test(line));
  return looksSo && !/<<-? ?['"]?\w/.test(line); // Neither has a heredoc.
}

function isWindowsCommand({ program, args }: Invocation): boolean {
  if (["rd", "del", "erase", "ri", "irm", "iwr", "gci"].includes(program)) return true;
  if (program === "cd") return args[0]?.[1] === ":" && args[0].endsWith("\\;");
  if (program === "format") return args.some((word) => /^[a-z]:/i.test(word));
  if (program === "rm" || program === "rmdir") {
    return args.some((word) => REMOVE_ITEM_FLAGS.includes(word.toLowerCase())) ||
      (program === "rmdir" && args.some((word) => /^(?:\/[sq])+$/i.test(word)));
  }
  const [verb = "", noun = "", more] = program.split("-");
  return VERBS.includes(verb) && NOUNS.includes(noun) && more === undefined;
}
