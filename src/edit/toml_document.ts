// Edits TOML tables by splicing whole lines. The parser checks the text before, and its meaning after.
import { parse, stringify, TomlError } from "smol-toml";
import { asObject, isObject, type JsonObject } from "../platform/json.ts";
import type { Changes } from "./changes.ts";
import { appendBlock, cutBlock, lineEndOf } from "./text_block.ts";

/** A header or a key with its value, from the start of its first line to the end of its last. */
interface Statement {
  start: number;
  end: number;
  isHeader: boolean;
  /** The keys of the table that it opens or is in. */
  table: string[];
}

// Strings and comments, so as to skip them, and what can end a statement. Run only over text that has parsed.
const TOKEN = /"""(?:[^"\\]|\\[^]|"(?!""))*"{3,5}|'''[^]*?'{3,5}|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#.*|[[\]{}\n]|$/g;

/** A file that we created goes when it is empty again. */
export function editToml(changes: Changes, path: string, edit: (document: TomlDocument) => void): void {
  const before = changes.read(path) ?? "";
  const document = new TomlDocument(path, before);
  edit(document);
  if (document.text === before) return;
  changes.write(path, document.text === "" && changes.receiptFor(path).created ? undefined : document.text);
}

export class TomlDocument {
  #text: string;
  #value: JsonObject;

  /** Throws `path:line:column: cause`. */
  constructor(readonly path: string, text: string) {
    this.#text = text;
    try {
      this.#value = read(text);
    } catch (error) {
      if (!(error instanceof TomlError)) throw error;
      throw new SyntaxError(`${path}:${error.line}:${error.column}: ${error.message.split("\n")[0]}`);
    }
  }

  get text(): string {
    return this.#text;
  }

  get(path: string[]): unknown {
    return valueAt(this.#value, path);
  }

  /** Adds a table at the end of the file, or sets one key of a table that has a header. */
  set(path: string[], value: unknown): void {
    if (spell(this.get(path)) === spell(value)) return;
    const lines = (keys: JsonObject) => stringify(keys).trimEnd().split("\n");
    if (isObject(value)) {
      return this.#accept(appendBlock(this.#text, [`[${path.join(".")}]`, ...lines(value)]), path, value);
    }
    const [parent, key] = [path.slice(0, -1), path.at(-1)!];
    const own = statementsOf(this.#text).filter(({ table }) => spell(table) === spell(parent));
    const old = own.find(({ start, end, isHeader }) => !isHeader && key in read(this.#text.slice(start, end)));
    const { start, end } = old ?? { start: own[0]?.end ?? 0, end: own[0]?.end ?? 0 };
    const line = lines({ [key]: value }) + (this.#text[end - 1] === "\n" ? lineEndOf(this.#text) : "");
    this.#accept(this.#text.slice(0, start) + line + this.#text.slice(end), path, value);
  }

  /** Removes a table with those below it. Comments on lines of their own stay. */
  remove(path: string[]): void {
    const doomed = statementsOf(this.#text).filter(({ table }) => path.every((key, depth) => table[depth] === key));
    const text = doomed.reduceRight((text, { start, end }) => cutBlock(text, start, end), this.#text);
    this.#accept(text, path, undefined);
  }

  // A splice is kept only if it changed this value and no other.
  #accept(text: string, path: string[], wanted: unknown): void {
    try {
      const value = read(text);
      const isSound = spell(valueAt(value, path)) === spell(wanted) &&
        spell(without(value, path)) === spell(without(this.#value, path));
      if (isSound) {
        this.#text = text;
        this.#value = value;
        return;
      }
    } catch { /* Told below, since the user's own text is valid. */ }
    throw new SyntaxError(
      `${this.path}: Rouse can change "${path.join(".")}" only where each table has a [header] of its own`,
    );
  }
}

function read(text: string): JsonObject {
  return parse(text, { integersAsBigInt: "asNeeded" });
}

function spell(value: unknown): string | undefined {
  return JSON.stringify(value, (_, part) => typeof part === "bigint" ? `${part}n` : part);
}

function valueAt(value: unknown, path: string[]): unknown {
  return path.reduce((parent, key) => asObject(parent)[key], value);
}

/** A copy without the value at this path, and without any table that is then empty. */
function without(table: JsonObject, [key = "", ...below]: string[]): JsonObject {
  const rest = below.length > 0 ? without(asObject(table[key]), below) : {};
  const { [key]: _, ...others } = table;
  return Object.keys(rest).length > 0 ? { ...table, [key]: rest } : others;
}

function statementsOf(text: string): Statement[] {
  const statements: Statement[] = [];
  let [start, depth] = [0, 0];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === "[" || token === "{") depth++;
    else if (token === "]" || token === "}") depth--;
    else if (depth === 0 && (token === "\n" || token === "")) {
      const end = index + token.length;
      const written = text.slice(start, end).trim();
      const isHeader = written.startsWith("[");
      const table = isHeader ? keysOf(read(written)) : statements.at(-1)?.table ?? [];
      if (written && !written.startsWith("#")) statements.push({ start, end, isHeader, table });
      start = end;
    }
  }
  return statements;
}

function keysOf(header: unknown): string[] {
  return Object.entries(asObject(header)).flatMap(([key, below]) => [key, ...keysOf(below)]);
}
