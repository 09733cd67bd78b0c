// Claude Code's `@path` imports: a word of Markdown prose, relative to the file that it is in.
import { exists } from "../../platform/files.ts";
import { dirname, resolve } from "../../platform/path.ts";
import { expandHome } from "../../platform/system.ts";

const IMPORT = /(?:^|[\s*[>])@((?:\\ |[^\s\\*\]])+)/g;
const FENCE = /^(?:[\s>]|[-*+] |\d+\. )*(`{3,}|~{3,})(.*)/;
const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)])\s/;

/** Absolute paths, in order. Most `@` words name no file. */
export function importsOf(path: string, text: string): string[] {
  if (!text.includes("@")) return [];
  const absolute = (name: string) => resolve(dirname(path), expandHome(name));
  const paths = Array.from(proseOf(text).matchAll(IMPORT), ([, word]) => {
    const name = word!.split("#")[0]!.replaceAll("\\ ", " ");
    return absolute(exists(absolute(name)) ? name : name.replace(/(?<![.,;:!?)])[.,;:!?)]+$/, ""));
  });
  return [...new Set(paths)];
}

/** The text without code blocks, code spans and HTML comments. */
function proseOf(text: string): string {
  const lines: string[] = [];
  let fence: string | undefined;
  let isInList = false;
  for (const line of text.split(/\r\n?|\n/)) {
    const [, mark, info = ""] = FENCE.exec(line) ?? [];
    const opensFence = !fence && mark !== undefined && !info.includes("`");
    const isIndentedCode = !isInList && /^(?: {4}|\t)/.test(line) && !lines.at(-1)?.trim();
    lines.push(fence || opensFence || isIndentedCode ? "" : line);
    if (opensFence) fence = mark;
    else if (fence && mark?.startsWith(fence) && !info.trim()) fence = undefined;
    else if (!fence && /^ {0,3}\S/.test(line)) isInList = LIST_ITEM.test(line) || (isInList && line[0] === " ");
  }
  return lines.join("\n").replace(/<!--[^]*?(?:-->|$)|(?<!`)(`+)(?!`)(?:[^\n]|\n(?!\n))*?(?<!`)\1(?!`)/g, " ");
}
