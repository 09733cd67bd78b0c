// One thing never to write, and how to find it in a reply.
import type { StyleMark } from "./prose.ts";

export interface Ban {
  /** A phrase in quotation marks, or the name of a mark. */
  name: string;
  isBrokenBy(prose: string): boolean;
}

const LONGEST_PHRASE = 80;
// Of scripts that put spaces between words.
const LETTER = "[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\d]";

export function markBan({ name, pattern }: StyleMark): Ban {
  return { name, isBrokenBy: (prose) => prose.search(pattern) >= 0 };
}

/** Matches whole words in any case, and plain inflections. Undefined for what is no phrase. */
export function phraseBan(written: string, atOpening: boolean): Ban | undefined {
  const phrase = written.replaceAll("’", "'").trim().replace(/(?<=\p{L})[.,!?…]{1,4}$/u, "");
  if (phrase === "" || phrase.length > LONGEST_PHRASE) return undefined;
  // "Sure!" is an interjection, and must not catch "make sure".
  const start = atOpening ? "^[\\s#*_]{0,8}" : /^\S+!$/.test(written) ? "(?:^|[.!?]\\s|\\n)[#*_ ]{0,8}" : "";
  const literal = phrase.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replaceAll(" ", "\\s{1,4}");
  const words = literal.replace(/(?<=\w{4})e$/, "(?:e|(?=ing|ed))");
  const before = new RegExp(`^${LETTER}`, "u").test(phrase) ? `(?<!${LETTER})` : "";
  const after = new RegExp(`${LETTER}$`, "u").test(phrase)
    ? `${phrase.length > 4 ? "(?:s|ed|ing)?" : ""}(?!${LETTER})`
    : "";
  const pattern = new RegExp(start + before + words + after, "iu");
  return { name: `"${phrase}"${atOpening ? " as an opening" : ""}`, isBrokenBy: (prose) => pattern.test(prose) };
}
