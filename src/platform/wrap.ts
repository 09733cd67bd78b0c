// Text measured in terminal columns.
import { terminalWidth } from "./stdio.ts";
import { env } from "./system.ts";

const NARROWEST = 20;
const WIDE =
  /[\p{Emoji_Presentation}\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}]/u;
const INVISIBLE = /[\p{Mn}\p{Me}\p{Cf}]/u;
/** Turns the narrow symbol before it into a wide emoji. */
const EMOJI_SELECTOR = "\ufe0f";

/** The terminal's width, else `COLUMNS`. Undefined in a pipe, where lines stay whole. */
export function screenWidth(): number | undefined {
  const width = terminalWidth() ?? Math.floor(Number(env("COLUMNS")));
  return width > 0 ? Math.max(width, NARROWEST) : undefined;
}

export function widthOf(text: string): number {
  let width = 0;
  for (const character of text) {
    if (character < "\u0300" || character === EMOJI_SELECTOR) width += 1;
    else if (!INVISIBLE.test(character)) width += WIDE.test(character) ? 2 : 1;
  }
  return width;
}

/** The longest start of `text` that fits, and at least one character. */
function fittingStart(text: string, width: number): string {
  let start = "";
  for (const character of text) {
    width -= widthOf(character);
    if (width < 0 && start) break;
    start += character;
  }
  return start;
}

export function clipToWidth(text: string, width: number): string {
  return fittingStart(text, width) === text ? text : `${fittingStart(text, width - 1).trimEnd()}…`;
}

/** Breaks at spaces, and anywhere in a word that is longer than a line. */
export function wrap(text: string, width: number, firstWidth: number = width): string[] {
  const lines: string[] = [];
  for (let rest = text; rest;) {
    const start = fittingStart(rest, lines.length === 0 ? firstWidth : width);
    const space = start === rest || rest[start.length] === " " ? -1 : start.lastIndexOf(" ");
    const line = space > 0 ? start.slice(0, space) : start;
    lines.push(line.trimEnd());
    rest = rest.slice(line.length).trimStart();
  }
  return lines;
}
