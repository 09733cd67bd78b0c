// Text measured in terminal columns. These libraries load `Intl`, so hooks must not import this.
import cliTruncate from "cli-truncate";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { terminalWidth } from "./stdio.ts";
import { env } from "./system.ts";

const NARROWEST = 20;

/** The terminal's width, else `COLUMNS`. Undefined in a pipe, where lines stay whole. */
export function screenWidth(): number | undefined {
  const width = terminalWidth() ?? Math.floor(Number(env("COLUMNS")));
  return width > 0 ? Math.max(width, NARROWEST) : undefined;
}

export function widthOf(text: string): number {
  return stringWidth(text);
}

export function clipToWidth(text: string, width: number): string {
  return cliTruncate(text, width);
}

/** Breaks at spaces, and anywhere in a word that is longer than a line. */
export function wrap(text: string, width: number, firstWidth: number = width): string[] {
  const lines = (rest: string, columns: number) => wrapAnsi(rest, Math.max(columns, 2), { hard: true }).split("\n");
  if (firstWidth === width) return text ? lines(text, width) : [];
  const whole = text.normalize().trim();
  const [first = ""] = lines(whole, firstWidth);
  return whole ? [first, ...wrap(whole.slice(first.length).trimStart(), width)] : [];
}

export function columns(rows: string[][], indent: string = "  "): string {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => widthOf(row[column] ?? "")))) ?? [];
  const padded = (cell: string, column: number) =>
    cell + " ".repeat(Math.max(0, (widths[column] ?? 0) - widthOf(cell)));
  return rows.map((row) => (indent + row.map(padded).join("  ")).trimEnd()).join("\n");
}
