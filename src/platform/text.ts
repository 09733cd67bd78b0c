// Bytes to text and back, and cutting text without breaking a character.
const utf8 = new TextDecoder();

export function encodeText(text: string): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(text);
}

/** For machine-written bytes: drops a BOM and replaces what is invalid. */
export function decodeUtf8(bytes: Uint8Array): string {
  return utf8.decode(bytes);
}

export function encodingOf(bytes: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  return bytes[0] === 0xfe && bytes[1] === 0xff ? "utf-16be" : "utf-8";
}

export const NOT_TEXT = "neither UTF-8 nor UTF-16 with a byte order mark";

/**
 * For what a person has written: UTF-8, or UTF-16 with a BOM. Anything else throws an error that names `source` and the
 * cure. With `isCut` the bytes may end in the middle of a character.
 */
export function decodeText(bytes: Uint8Array, source: string, isCut: boolean = false): string {
  try {
    const text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes, { stream: isCut });
    // UTF-16 without its mark can be valid UTF-8, but for the NULs.
    if (!text.includes("\0")) return text;
  } catch { /* Told below. */ }
  throw new EncodingError(`${source} is ${NOT_TEXT}. Save it as UTF-8`);
}

export class EncodingError extends Error {}

/** The first `length` UTF-16 units, less half a surrogate pair. */
export function head(text: string, length: number): string {
  if (text.length <= length) return text;
  const last = text.charCodeAt(length - 1);
  return text.slice(0, Math.max(0, last >= 0xd800 && last <= 0xdbff ? length - 1 : length));
}

/** At most `length` units, cut at a word where there is one, and ending in `…` when cut. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  const kept = head(text, length - 1);
  const space = kept.lastIndexOf(" ");
  return `${space > length * 0.7 ? kept.slice(0, space) : kept}…`;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

// deno-lint-ignore no-control-regex
const ESCAPE_SEQUENCE = /\x1b\[[0-?]{0,32}[ -/]{0,4}[@-~]|\x1b\][^\x07\x1b\n]{0,512}(?:\x07|\x1b\\)/g;
// deno-lint-ignore no-control-regex
const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** Text that can do nothing to a terminal or a request: no escape sequence, control character or half a pair. */
export function printable(text: string): string {
  return text.replace(ESCAPE_SEQUENCE, "").replace(CONTROL, "").toWellFormed();
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** How long ago, coarsely, so that the same state reads the same a moment later. */
export function describeAge(milliseconds: number): string {
  const minutes = Math.floor(milliseconds / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${plural(minutes, "minute")} ago`;
  if (minutes < 48 * 60) return `${plural(Math.floor(minutes / 60), "hour")} ago`;
  return `${plural(Math.floor(minutes / (24 * 60)), "day")} ago`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
