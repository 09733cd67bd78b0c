import type { Step } from "../step.ts";

export const WINDOWS_SHELLS = ["cmd", "powershell", "pwsh"];

const CMDLET = new RegExp(
  "^(?:get|set|add|new|remove|clear|copy|move|test|invoke|format|initialize|out|write|push|select)-" +
    "(?:item|childitem|content|location|path|expression|webrequest|restmethod|object|volume|disk|partition|file|" +
    "host|output|string|executionpolicy)$|^(?:irm|iwr|gci)$",
);
const POWERSHELL_SYNTAX = /^\s*(?:(?:iex|invoke-expression|&|\.) ?[("$]|\$[\w:]+ ?=|(?:if|foreach) ?\([$(a-z]+[ -])/i;

/** Whether a line that was read as POSIX shell, with these steps, is really PowerShell or cmd. */
export function isWindowsLine(line: string, steps: Step[], isMalformed: boolean): boolean {
  if (steps.some(({ program }) => WINDOWS_SHELLS.includes(program))) return false; // Already read as such.
  if (/<<-? ?['"]?\w/.test(line)) return false; // Neither has a heredoc.
  return steps.some(isWindowsCommand) || (isMalformed && POWERSHELL_SYNTAX.test(line));
}

function isWindowsCommand({ program, args }: Step): boolean {
  if (["rd", "del", "erase", "ri"].includes(program)) return true;
  if (program === "cd") return /^[a-z]:.*\\;$/i.test(args[0] ?? "");
  if (program === "format") return args.some((word) => /^[a-z]:/i.test(word));
  if (program === "rm" || program === "rmdir") {
    return args.some((word) => /^(?:-recurse|-force|-fo|-(?:literal)?path)$/i.test(word)) ||
      (program === "rmdir" && args.some((word) => /^(?:\/[sq])+$/i.test(word)));
  }
  return CMDLET.test(program);
}
