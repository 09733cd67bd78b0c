// A Markdown file that `install` wrote ends in a fingerprint of itself. Once edited, it is the user's.
import { fingerprint } from "../platform/hash.ts";
import type { Changes } from "./changes.ts";

const SEAL_START = "\n<!-- Written by rouse install, ";

export function seal(text: string): string {
  return `${text}${SEAL_START}${fingerprint(text)}. If you edit this file, Rouse leaves it alone. -->\n`;
}

export function authorOf(changes: Changes, path: string): "nobody" | "rouse" | "both" | "user" {
  let text: string | undefined;
  try {
    // Git may have changed the line ends, which is no edit.
    text = changes.read(path)?.replaceAll("\r\n", "\n");
  } catch {
    return "user"; // A folder, a FIFO or bytes that are no text.
  }
  if (text === undefined) return "nobody";
  const end = text.lastIndexOf(SEAL_START);
  if (end < 0) return "user";
  return seal(text.slice(0, end)) === text ? "rouse" : "both";
}
