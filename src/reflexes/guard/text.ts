// What the shell would only learn at run time stands in a word as one private-use character. So a word stays a plain
// string, and what is known about it survives a variable, a pipe, or a second parse by `bash -c`.

/** Anything, or nothing: a variable that the line does not set, or the output of a program. */
export const MAYBE_EMPTY = "\uE000";
/** Some name that is not empty. */
export const SOME_NAME = "\uE001";
/** Text that comes from the network. */
export const DOWNLOAD = "\uE002";
/** An unquoted `*`. Two of them at the end of a path stand for every file at any depth. */
export const STAR = "\uE003";
/** A segment of a folder that the rail has lost track of. */
export const LOST = "\uE004";
/** Where one word falls into two. */
export const BREAK = "\uE005";
/** Files that git lists, or that a search by content finds: the user's work, in bulk. */
export const WORK_FILES = "\uE006";

/** So that a command cannot bring placeholders of its own. */
export function withoutPlaceholders(text: string): string {
  return text.replace(/[\uE000-\uE006]/g, "_");
}

export function isKnown(text: string): boolean {
  return !/[\uE000-\uE002\uE004\uE006]/.test(text);
}

export function display(text: string): string {
  return text.replaceAll(STAR, "*").replace(/[\uE000-\uE006]+/g, "…");
}

/** The name by which rules know a program: no folder, no Windows suffix, lower case. */
export function programName(word: string): string {
  const name = word.slice(Math.max(word.lastIndexOf("/"), word.lastIndexOf("\\")) + 1);
  if (!name.includes(".") && !name.includes("@")) return name.toLowerCase();
  return name.toLowerCase().replace(/\.(?:exe|com|cmd)$/, "").replace(/(?<=.)@[\w.^~-]{1,32}$/, "");
}

export function wordsIn(text: string): string[] {
  return text.split(" ").filter(Boolean);
}

/** Split at any white space. */
export function fieldsIn(text: string): string[] {
  return text.split(/\s+/).filter(Boolean);
}

/** A table in which one key may list several names, separated by spaces. */
export function byName<T>(table: Record<string, T>): Map<string, T> {
  const map = new Map<string, T>();
  for (const [names, value] of Object.entries(table)) for (const name of wordsIn(names)) map.set(name, value);
  return map;
}

/** Undefined for anything but base64. */
export function fromBase64(text: string, encoding = "utf-8"): string | undefined {
  try {
    return new TextDecoder(encoding).decode(Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0)));
  } catch {
    return undefined;
  }
}

/** Whether `text` fits a pattern in which `wildcard` stands for any run of characters. */
export function fitsPattern(pattern: string, text: string, wildcard = "*"): boolean {
  const [first = "", ...pieces] = pattern.split(wildcard);
  const last = pieces.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let reached = first.length;
  for (const piece of pieces) {
    const at = text.indexOf(piece, reached);
    if (at < 0) return false;
    reached = at + piece.length;
  }
  return text.length - last.length >= reached && text.endsWith(last);
}
