// Everything a command shows goes through here, so that no stored text can drive the terminal.
import { isTerminal, writeError, writeOut } from "../platform/stdio.ts";
import { env } from "../platform/system.ts";
import { printable } from "../platform/text.ts";

export function print(text = ""): void {
  writeOut(`${printable(text)}\n`);
}

export function warn(text: string): void {
  writeError(`${printable(text)}\n`);
}

export function printJson(value: unknown): void {
  // JSON.stringify escapes the other control characters itself.
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeOut(`${JSON.stringify(value, null, 2).replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, escaped)}\n`);
}

export function showsColour(): boolean {
  return isTerminal("stdout") && !env("NO_COLOR") && env("TERM") !== "dumb";
}
