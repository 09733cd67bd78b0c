// Bytes to text and back, and cutting text without breaking a character.
const encoder = new TextEncoder();
const utf8 = new TextDecoder();

export function encodeText(text: string): Uint8Array<ArrayBuffer> {
  return encoder.encode(text);
}

/** For machine-written bytes: drops a BOM and replaces what is invalid. */
export function decodeUtf8(bytes: Uint8Array): string {
  return utf8.decode(bytes);
}

export function encodingOf(bytes: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  return bytes[0] === 0xfe && bytes[1] === 0xff ? "utf-16be" : "utf-8";
}

/** UTF-8, or UTF-16 with a BOM. Undefined for anything else. */
export function decodeStrictly(bytes: Uint8Array): string | undefined {
  try {
    const text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

/** Never fails: also guesses UTF-16 without a BOM, and Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  if (encoding !== "utf-8") return new TextDecoder(encoding).decode(bytes);
  if (bytes.length > 1 && (bytes[0] === 0) !== (bytes[1] === 0)) {
    return new TextDecoder(bytes[0] === 0 ? "utf-16be" : "utf-16le").decode(bytes);
  }
  const text = utf8.decode(bytes);
  const holdsUtf8 = !text.includes("\ufffd") || /[\u0080-\ufffc]/.test(text);
  return holdsUtf8 ? text : decodeStrictly(bytes) ?? new TextDecoder("windows-1252").decode(bytes);
}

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
