// Commit messages and search patterns, where they can be told from code without a parser.
import type { Dialect } from "./shell/state.ts";

/** These neither run nor print their arguments, and no rule reads them. */
const TAKES_DATA = /^(?:git (?:commit|tag|log|grep)|gh (?:pr|issue)|grep|rg|jq) /;

// Unquoted text, or a string in which nothing expands. It is sticky, so the scan ends at any other syntax.
const PIECE =
  /((?:2>&1|2> ?\/dev\/null|[^'"\\`$#<>(){}])+)|(?<!@)(?:'[^']*'|"(?:[^"\\`$]|\\[^"\n])*"|"\$\(cat <<'EOF'\n(?:(?!EOF)[^\n]*\n)*EOF\n *\)")/gy;

/** The line with those strings emptied. All that follows the first piece of harder syntax stays as it is. */
export function withoutQuotedData(line: string, dialect: Dialect): string {
  if (dialect !== "posix" || !(line.includes('"') || line.includes("'"))) return line;
  let command = "";
  return line.replace(PIECE, (piece: string, unquoted: string | undefined, at: number) => {
    if (unquoted === undefined) return isData(piece, command, line.endsWith(" --jq ", at)) ? "''" : piece;
    const commands = unquoted.split(/[;|&\n]/);
    if (at === 0 || commands.length > 1) command = commands.at(-1)!.trimStart();
    return piece;
  });
}

function isData(string: string, command: string, isJqFilter: boolean): boolean {
  if (command.startsWith("awk ")) return !/system|print[^"]*"/.test(string);
  return TAKES_DATA.test(command) || (isJqFilter && command.startsWith("gh "));
}
