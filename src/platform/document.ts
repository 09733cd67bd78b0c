// A text file that a person keeps.
import { factsOf, withFile } from "./files.ts";
import { decodeText, EncodingError, messageOf, NOT_TEXT } from "./text.ts";

export interface Document {
  path: string;
  /** With LF line ends. */
  text: string;
  modified: number;
  /** Bytes after the part that was read. */
  unread: number;
}

/** Reads at most `limit` bytes. Undefined when the file is missing; throws when it is no readable text. */
export function readDocument(path: string, limit: number): Document | undefined {
  return withFile(path, (file) => ({
    path,
    text: withLf(decodeText(file.read(0, limit), path, file.size > limit)),
    modified: factsOf(path)?.modified ?? 0,
    unread: Math.max(0, file.size - limit),
  }));
}

export function withLf(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/** Why a read failed, without the path and the system call that the runtime adds. */
export function whyUnreadable(error: unknown): string {
  if (error instanceof EncodingError) return `it is ${NOT_TEXT}, so save it as UTF-8`;
  const message = messageOf(error);
  return message.endsWith("not a regular file") ? "not a regular file" : message.split(" (os error")[0]!;
}

/** The text without a comment at its top, so that a starter file says nothing until it is filled in. */
export function withoutPreamble(text: string): string {
  const end = text.trimStart().startsWith("<!--") ? text.indexOf("-->") : -1;
  return (end < 0 ? text : text.slice(end + 3)).trim();
}
