// Command lines for a shell, and back.
import { IS_WINDOWS } from "./path.ts";

export function posixCommand(words: string[]): string {
  return words.map((word) => /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`).join(" ");
}

/** PowerShell takes a quoted first word for a string unless `&` comes before it. */
export function powershellCommand(words: string[]): string {
  return `& ${words.map((word) => /^[\w:./-]+$/.test(word) ? word : `'${word.replace(/['‘’]/g, "$&$&")}'`).join(" ")}`;
}

/** As a user of this system would type it. On Windows the shell may be PowerShell or Git Bash. */
export function typedCommand(words: string[], onWindows: boolean = IS_WINDOWS): string {
  if (!onWindows) return posixCommand(words);
  const written = words.map((word) => unquotedCommand([word]) ?? quotedForBothShells(word));
  return written.includes(undefined) || /^['"]/.test(written[0] ?? "") ? powershellCommand(words) : written.join(" ");
}

/** The drive stays outside the quotes, so that PowerShell needs no `&`, which Git Bash cannot read. */
function quotedForBothShells(word: string): string | undefined {
  const [, drive = "", rest = ""] = /^([a-z]:\/)?(.*)/is.exec(slashed(word))!;
  if (!/['‘-‛]/.test(rest)) return `${drive}'${rest}'`;
  return /["“-„$`\\!]/.test(rest) ? undefined : `${drive}"${rest}"`;
}

/** For Windows: a line that cmd, PowerShell and Git Bash read alike. Undefined when a word needs quotes. */
export function unquotedCommand(words: string[]): string | undefined {
  const written = words.map(slashed);
  return written.every((word) => /^(?!~)[\w:./~\u00c0-\u1fff\u3040-\ud7ff-]+$/.test(word))
    ? written.join(" ")
    : undefined;
}

function slashed(word: string): string {
  return /^[a-z]:\\/i.test(word) ? word.replaceAll("\\", "/") : word;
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
