// Adds lines to the end of a text and takes lines out of it, so that one undoes the other to the byte.

export function lineEndOf(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

/** After an empty line. The result ends in a line end only if the text did, which is how that is remembered. */
export function appendBlock(text: string, lines: string[]): string {
  const eol = lineEndOf(text);
  const block = lines.join(eol);
  if (text === "") return block + eol;
  return text.endsWith("\n") ? text + eol + block + eol : text + eol + eol + block;
}

/** From the start of a line to the end of one, with its line end if it has one. The empty line above goes too. */
export function cutBlock(text: string, start: number, end: number): string {
  const above = text.slice(0, start).replace(/(?<=\n)\r?\n$/, "");
  return text[end - 1] === "\n" ? above + text.slice(end) : above.replace(/\r?\n$/, "");
}
