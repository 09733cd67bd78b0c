/** With every line marked, no text can pose as a heading of Rouse's or fake its own end. */
export function quoteLines(text: string): string {
  return text.split(/\r\n|[\n\v\f\r\x85\u2028\u2029]/).map((line) => line ? `> ${line}` : ">").join("\n");
}
