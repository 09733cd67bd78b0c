// Edits JSON5 with the JSON editor. Each token that only JSON5 allows is respelled as JSON for the edit, with a
// comment beside it that brings its own spelling back afterwards.
import { randomId } from "../platform/system.ts";
import type { Changes } from "./changes.ts";
import type { JsonDocument } from "./json_document.ts";

// A comment, a string or a bare word. Each may end with the file, so that no text is scanned twice.
const TOKEN =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\r\n]|\\\r\n|\\[^])*"?|'(?:[^'\\\r\n]|\\\r\n|\\[^])*'?|[^\s{}[\]:,"'/]+|\S/g;
const ESCAPE = /\\(?:u([\da-fA-F]{4})|x([\da-fA-F]{2})|(\r\n|[^]))/g;
const ESCAPED: Record<string, string> = { b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v", 0: "\0" };
const IDENTIFIER = /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u;
const NUMBER = /^[+-]?(?:0x[\da-f]+|(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)$/i;

/** As `Changes.editJson`. What is added is plain JSON, and all else keeps its bytes. */
export function editJson5(changes: Changes, path: string, edit: (document: JsonDocument) => void): void {
  const text = changes.read(path);
  const { json, restore } = respell(text ?? "");
  if (text !== undefined) changes.write(path, json);
  try {
    changes.editJson(path, { strict: false }, edit);
  } catch (error) {
    // The line is right, but the column is that of the respelled text.
    if (error instanceof SyntaxError) error.message = error.message.replace(/(:\d+):\d+: /, "$1: ");
    throw error;
  } finally {
    const edited = changes.read(path);
    if (edited !== undefined) changes.write(path, restore(edited));
  }
}

function respell(text: string): { json: string; restore(edited: string): string } {
  const tag = `/*${randomId()}:`;
  const spellings: { own: string; json: string }[] = [];
  const tokens = [...text.matchAll(TOKEN)].filter(([token]) => !/^\/[/*]/.test(token));
  let json = "";
  let copied = 0;
  for (const [position, { 0: own, index }] of tokens.entries()) {
    const isKey = tokens[position + 1]?.[0] === ":";
    const plain = asJson(own, isKey);
    if (plain === undefined) continue;
    const comment = `${tag}${spellings.push({ own, json: plain }) - 1}${own.replace(/[^\n]/g, "")}*/`;
    // Between key and value, where no edit can part the comment from its token.
    json += text.slice(copied, index) + (isKey ? plain + comment : comment + plain);
    copied = index + own.length;
  }

  function restore(edited: string): string {
    const [first = "", ...pieces] = edited.split(tag);
    const restored = [first];
    for (const piece of pieces) {
      const { own, json } = spellings[parseInt(piece)]!;
      const [before, after] = [restored.pop()!, piece.slice(piece.indexOf("*/") + 2)];
      if (before.endsWith(json)) restored.push(before.slice(0, -json.length) + own, after);
      else restored.push(before, after.startsWith(json) ? own + after.slice(json.length) : after);
    }
    return restored.join("");
  }
  return { json: json + text.slice(copied), restore };
}

/** Undefined for a token that is JSON already, or that is not JSON5 either and is left for the parser to refuse. */
function asJson(token: string, isKey: boolean): string | undefined {
  if (/^["']/.test(token)) {
    const isClosed = token.length > 1 && token.replace(ESCAPE, "_").endsWith(token[0]!);
    return isClosed && !isJson(token) ? JSON.stringify(unescaped(token.slice(1, -1))) : undefined;
  }
  if (isKey) return IDENTIFIER.test(unescaped(token)) ? JSON.stringify(unescaped(token)) : undefined;
  if (/^[+-]?(?:Infinity|NaN)$/.test(token)) return "null";
  if (!NUMBER.test(token) || isJson(token)) return undefined;
  return JSON.stringify(Number(token.replace(/^[+-]/, "")) * (token.startsWith("-") ? -1 : 1));
}

function unescaped(text: string): string {
  return text.replace(ESCAPE, (_, unit?: string, byte?: string, other: string = "") => {
    const code = unit ?? byte;
    if (code) return String.fromCharCode(parseInt(code, 16));
    return /[\r\n\u2028\u2029]/.test(other) ? "" : ESCAPED[other] ?? other;
  });
}

function isJson(token: string): boolean {
  try {
    JSON.parse(token);
    return true;
  } catch {
    return false;
  }
}
