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
  return IS_WINDOWS ? unquotedCommand(words) ?? powershellCommand(words) : posixCommand(words);
}

/** For Windows: a line that cmd, PowerShell and Git Bash read alike. Undefined when a word needs quotes. */
export function unquotedCommand(words: string[]): string | undefined {
  const slashed = words.map((word) => /^[a-z]:\\/i.test(word) ? word.replaceAll("\\", "/") : word);
  return slashed.every((word) => /^(?!~)[\w:./~\u00c0-\u1fff\u3040-\ud7ff-]+$/.test(word))
    ? slashed.join(" ")
    : undefined;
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
