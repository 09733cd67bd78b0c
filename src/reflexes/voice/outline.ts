// A soul core as blocks, sentences and words. A quotation is one word, whatever punctuation it holds.
import { oneLine } from "../../platform/text.ts";

export interface Token {
  /** Lower case, unless quoted. A comma, colon, bracket or arrow is a word too. */
  text: string;
  quoted?: "prose" | "code";
}

interface Block {
  kind: "heading" | "item" | "paragraph";
  /** Whether it opens a list, by a final colon or by being a label in bold. */
  introduces: boolean;
  sentences: Token[][];
}

const LONGEST_SENTENCE = 400;
const ITEM = /^(?:[-*+•]|\d{1,3}[.)]) /;
const QUOTATION = [
  /"[^"]{1,200}"|“[^“”]{1,200}”|«[^«»]{1,200}»|`[^`]{1,200}`/,
  /(?<!\w)['‘](?:[^'‘’]|['’](?=\w)){1,200}['’](?!\w)/,
].map(({ source }) => source).join("|");
const TOKEN = new RegExp(
  `(${QUOTATION})|instead of|rather than|such as|em dash(?:es)?|bold text|[,:(→]|->|[\\p{L}\\d][\\p{L}\\d'’-]*|([.;!?])(?= |$)`,
  "giu",
);

export function outline(core: string): Block[] {
  return withoutAsides(core)
    .replace(/^#.*/gm, "\n$&\n")
    .split(/\n(?=[ \t]{0,12}(?:\r?\n|[-*+•] |\d{1,3}[.)] ))/)
    .map(oneLine)
    .filter(Boolean)
    .map((block) => ({
      kind: block.startsWith("#") ? "heading" : ITEM.test(block) ? "item" : "paragraph",
      introduces: /(?::|\*\*)$/.test(block),
      sentences: tokenise(block.replace(ITEM, "").replaceAll("*", "")),
    }));
}

// Comments and fenced samples are not addressed to the agent as rules.
function withoutAsides(core: string): string {
  const [first, ...commented] = core.split("<!--");
  const uncommented = first + commented.map((piece) => piece.split("-->").slice(1).join("")).join("");
  return uncommented.split("```").filter((_, index) => index % 2 === 0).join("\n\n");
}

function tokenise(text: string): Token[][] {
  const sentences: Token[][] = [[]];
  for (const { 0: token, 1: quotation, 2: stop, index } of text.matchAll(TOKEN)) {
    const sentence = sentences.at(-1)!;
    if (quotation) sentence.push({ text: token.slice(1, -1), quoted: token.startsWith("`") ? "code" : "prose" });
    else if (!stop) sentence.push({ text: token.toLowerCase().replaceAll("’", "'") });
    const end = index + token.length;
    const stopsInQuotation = quotation && /^[.!?]. [A-Z]/.test(text.slice(end - 2, end + 2));
    if (stop || stopsInQuotation || sentence.length >= LONGEST_SENTENCE) sentences.push([]);
  }
  return sentences.filter((words) => words.length > 0);
}
