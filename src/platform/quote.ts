// Command lines for a shell, and back.
import { IS_WINDOWS } from "./path.ts";

export function posixCommand(words: string[]): string {
  return words.map((word) => /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`).join(" ");
}

/** PowerShell takes a quoted first word for a string unless `&` comes before it. */
export function powershellCommand(words: string[]): string {
  return `& ${words.map((word) => /^[\w:./-]+$/.test(word) ? word : `'${word.replace(/['‘’]/g, "$&$&")}'`).join(" ")}`;
}

/** As a user of this system would type it. */
export function typedCommand(words: string[]): string {
  return IS_WINDOWS ? powershellCommand(words) : posixCommand(words);
}

/** The words of a simple command, as written by hand or by the functions above. Expands nothing. */
export function splitCommand(line: string): string[] {
  const powershell = line.startsWith("& ");
  const words = line.slice(powershell ? 2 : 0).match(/(?:'[^']*'|"[^"]*"|\\.|[^\s'"\\])+/g) ?? [];
  return words.map((word) =>
    powershell
      ? word.replace(/^(['"])(.*)\1$/s, "$2").replaceAll("''", "'")
      : word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, (_, single, double, escaped) => single ?? double ?? escaped)
  );
}
