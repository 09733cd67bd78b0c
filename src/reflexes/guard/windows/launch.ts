import { fromBase64, MAYBE_EMPTY } from "../text.ts";

const VALUED = /^-(?:ex\w*|ep|w\w*|v\w*|in\w*|o\w*|config\w*)$/i;

/** The script that `cmd` or PowerShell, started with these arguments, would run. */
export function windowsScript(program: string, args: string[], input: string): string {
  if (program === "cmd") {
    const at = args.findIndex((word) => /^\/{1,2}[ck]$/i.test(word));
    return at < 0 ? input : joined(args.slice(at + 1));
  }
  for (let index = 0; index < args.length; index++) {
    const word = args[index]!;
    const rest = () => args.slice(index + 1);
    if (/^-c(?:om\w*)?$/i.test(word)) return rest()[0] === "-" ? input : joined(rest());
    if (/^-e(?:c|n\w*)?$/i.test(word)) return fromBase64(rest()[0] ?? "", "utf-16le") ?? MAYBE_EMPTY;
    if (/^-f(?:ile)?$/i.test(word)) return MAYBE_EMPTY;
    if (!word.startsWith("-")) return joined(args.slice(index));
    if (VALUED.test(word)) index++;
  }
  return input;
}

// The first word may be a whole script. A later one with a space in it was a quoted path.
function joined(words: string[]): string {
  return words.map((word, index) => index > 0 && word.includes(" ") ? `"${word}"` : word).join(" ");
}
