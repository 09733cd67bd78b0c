// What counts as the agent's own words, and the marks that a style is known by.

/** Without code, block quotations, tables and addresses, and with plain apostrophes. */
export function proseOf(markdown: string): string {
  let fence: string | undefined;
  const lines = markdown.split(/\r?\n/).filter((line) => {
    const marker = /^\s{0,12}(`{3,}|~{3,})/.exec(line)?.[1];
    const isCode = fence !== undefined || marker !== undefined;
    if (marker && (!fence || marker.startsWith(fence))) fence = fence ? undefined : marker;
    return !isCode && !/^\s{0,12}[>|]/.test(line);
  });
  return lines.join("\n").replace(/`[^`\n]{1,400}`|https?:\/\/\S+/g, "…").replaceAll("’", "'").trim();
}

export interface StyleMark {
  name: string;
  /** Matches the words by which a soul core names it. */
  called: RegExp;
  pattern: RegExp;
}

export const MARKS = {
  emoji: {
    name: "emoji",
    called: /^emojis?$/,
    pattern: /\p{Emoji_Presentation}|\p{Extended_Pictographic}\ufe0f/gu,
  },
  dashes: { name: "em dashes", called: /^em[ -]?dash(?:es)?$/, pattern: /—/g },
  exclamations: { name: "exclamation marks", called: /^exclamations?$/, pattern: /[!！](?![=[!！])/g },
  semicolons: { name: "semicolons", called: /^semi-?colons?$/, pattern: /;(?=\s)/g },
  bullets: { name: "bullet points", called: /^bullet(?:s|ed)?$/, pattern: /^[ \t]{0,12}[-*+•] /gm },
  headings: { name: "headings", called: /^headings?$|^headers$/, pattern: /^#{1,6} /gm },
  bold: { name: "bold text", called: /^bold(?:face| text)$/, pattern: /\*\*[^*\n]{1,200}\*\*/g },
} satisfies Record<string, StyleMark>;
