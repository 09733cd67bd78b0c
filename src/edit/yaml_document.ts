// Edits block-style YAML by splicing whole lines, so that comments, order, quoting and line ends survive. An insertion
// followed by its removal gives back the same bytes. Every edit is read back, and refused if it changed anything else.
import { type Document, isCollection, isMap, isScalar, isSeq, type ParsedNode, parseDocument, stringify } from "yaml";
import { isObject, type JsonObject } from "../platform/json.ts";
import { messageOf } from "../platform/text.ts";
import type { Changes } from "./changes.ts";
import type { Emptied, JsonPath } from "./json_document.ts";
import { lineEndOf } from "./text_block.ts";
import { itemsOf, type YamlItem } from "./yaml_items.ts";

const INDENT = 2;

/** Like `Changes.editJson`. A file that we created goes when it is empty again. */
export function editYaml(changes: Changes, path: string, edit: (document: YamlDocument) => void): void {
  const text = changes.read(path) ?? "";
  const receipt = changes.receiptFor(path);
  const document = new YamlDocument(path, text, receipt.emptied ??= {});
  edit(document);
  if (document.text !== text) changes.write(path, document.text === "" && receipt.created ? undefined : document.text);
}

export class YamlDocument {
  #text = "";
  #tree!: Document.Parsed;
  #value!: JsonObject;
  readonly #eol: string;

  /** Throws `path:line:column: cause`, as does an edit that cannot be made safely. */
  constructor(readonly path: string, text: string, readonly emptied: Emptied = {}) {
    this.#eol = lineEndOf(text);
    this.#load(text);
  }

  get text(): string {
    return this.#text;
  }

  get(path: JsonPath): unknown {
    return structuredClone(path.reduce<unknown>(childOf, this.#value));
  }

  /** Makes missing parents. Does nothing when the value is already there. */
  set(path: JsonPath, value: unknown): void {
    const [parent, key] = [path.slice(0, -1), path.at(-1)!];
    const current = this.get(path);
    if (canonical(current) === canonical(value)) return;
    if (current === undefined && this.get(parent) === undefined) return this.set(parent, { [key]: value });
    const member = typeof key === "number" ? [value] : { [key]: value };
    const expected = withValue(this.#value, path, value);
    if (current === undefined) return this.#commit(this.#withMember(parent, member), expected, path);
    const { start, end } = this.#item(path);
    const lines = this.#render(member, this.#columnOf(start)).trimStart();
    this.#commit(this.#spliced(start, end, lines), expected, path);
  }

  append(path: JsonPath, value: unknown): void {
    const list = this.get(path);
    if (list === undefined) this.set(path, [value]);
    else this.set([...path, Array.isArray(list) ? list.length : 0], value);
  }

  /** Containers that become empty go too, unless they were there, empty, before we filled them. */
  remove(path: JsonPath): void {
    if (path.length === 0 || this.get(path) === undefined) return;
    const parent = path.slice(0, -1);
    const { start, end } = this.#item(path);
    const text = this.#withoutLines(start, end);
    if (parent.length === 0 || Object.keys(this.get(parent) as object).length > 1) {
      return this.#commit(text, withValue(this.#value, path, undefined), path);
    }
    const { afterMark } = this.#item(parent);
    const original = this.emptied[parent.join("/")];
    delete this.emptied[parent.join("/")];
    const empty = parseDocument(original ?? "").toJS();
    const restored = text.slice(0, afterMark) + (original ?? "") + text.slice(afterMark);
    this.#commit(restored, withValue(this.#value, parent, empty), path);
    if (original === undefined) this.remove(parent);
  }

  /** The text with one more key or list item in the container at `path`. */
  #withMember(path: JsonPath, member: object): string {
    const holder = path.length > 0 ? this.#item(path) : undefined;
    const node = holder ? holder.value : this.#tree.contents;
    const isList = Array.isArray(member);
    const isNothing = !node || (isScalar(node) && node.value === null);
    if (!isNothing && !(isList ? isSeq(node) : isMap(node))) {
      this.#refuse(node.range[0], path, `is not a plain ${isList ? "list" : "mapping"}`);
    }
    if (!holder && isNothing) {
      const lines = this.#render(member, 0);
      return this.#text ? this.#withLines(this.#text.replace(/\r?\n$/, "").length, lines) : lines + this.#eol;
    }
    if (holder && (isNothing || (isCollection(node) && node.items.length === 0))) {
      const text = this.#withLines(holder.end, this.#render(member, this.#columnOf(holder.start) + INDENT));
      this.emptied[path.join("/")] = text.slice(holder.afterMark, holder.end);
      return text.slice(0, holder.afterMark) + text.slice(holder.end);
    }
    const last = this.#itemsIn(node, path).at(-1)!;
    return this.#withLines(last.end, this.#render(member, this.#columnOf(last.start)));
  }

  #item(path: JsonPath): YamlItem {
    const parent = path.slice(0, -1);
    const container = parent.length > 0 ? this.#item(parent).value : this.#tree.contents;
    return this.#itemsIn(container, parent).find(({ key }) => key === path.at(-1)) ??
      this.#refuse(container!.range[0], path, "comes from a merge key");
  }

  #itemsIn(node: ParsedNode | null, path: JsonPath): YamlItem[] {
    return itemsOf(node, this.#text) ??
      this.#refuse(node?.range[0] ?? 0, path, "is an alias or is written in brackets, and not as an indented block");
  }

  // Python's loader reads YAML 1.1, in which `on` and `yes` need quotes.
  #render(member: object, column: number): string {
    return stringify(member, { version: "1.1", indent: INDENT, lineWidth: 0, aliasDuplicateObjects: false })
      .trimEnd().split("\n").map((line) => " ".repeat(column) + line).join(this.#eol);
  }

  /** Adds lines below the one that holds `offset`. */
  #withLines(offset: number, lines: string): string {
    const at = this.#lineEnd(offset);
    return this.#spliced(at, at, this.#eol + lines);
  }

  #withoutLines(start: number, end: number): string {
    const [from, to] = [start - this.#columnOf(start), this.#lineEnd(end)];
    if (from === 0) return this.#text.slice(to).replace(/^\r?\n/, "");
    return this.#spliced(from - (this.#text[from - 2] === "\r" ? 2 : 1), to, "");
  }

  #spliced(start: number, end: number, replacement: string): string {
    return this.#text.slice(0, start) + replacement + this.#text.slice(end);
  }

  #lineEnd(offset: number): number {
    return offset + this.#text.slice(offset).search(/\r?\n|$/);
  }

  #columnOf(offset: number): number {
    return offset - (this.#text.slice(0, offset).lastIndexOf("\n") + 1);
  }

  #commit(text: string, expected: unknown, path: JsonPath): void {
    const before = this.#text;
    try {
      this.#load(text);
      if (canonical(this.#value) === canonical(expected)) return;
    } catch { /* An edit that breaks the file is refused like one that changes its meaning. */ }
    this.#load(before);
    const top = path.slice(0, 1);
    const offset = this.get(top) === undefined ? before.trimEnd().length : this.#item(top).start;
    this.#refuse(offset, path, "cannot be edited without changing other settings, as when an anchor shares it");
  }

  #refuse(offset: number, path: JsonPath, cause: string): never {
    this.#fail(offset, `${path.length > 0 ? `"${path.join(".")}"` : "the top level"} ${cause}`);
  }

  #fail(offset: number, cause: string): never {
    const line = this.#text.slice(0, offset).split("\n").length;
    throw new SyntaxError(`${this.path}:${line}:${this.#columnOf(offset) + 1}: ${cause}`);
  }

  #load(text: string): void {
    this.#text = text;
    this.#tree = parseDocument(text, { keepSourceTokens: true, prettyErrors: false, merge: true, logLevel: "error" });
    const [error] = this.#tree.errors;
    if (error) this.#fail(error.pos[0], error.code === "MULTIPLE_DOCS" ? "it holds several documents" : error.message);
    let value: unknown;
    try {
      value = JSON.parse(JSON.stringify(this.#tree.toJS() ?? {}));
    } catch (error) {
      this.#fail(0, messageOf(error).split("\n")[0]!);
    }
    if (!isObject(value)) this.#fail(0, "the top level must be a mapping");
    this.#value = value;
  }
}

function childOf(value: unknown, key: string | number): unknown {
  return typeof value === "object" && value && Object.hasOwn(value, key) ? (value as JsonObject)[key] : undefined;
}

/** A copy with `value` at `path`. Undefined removes what is there. */
function withValue(whole: unknown, [key, ...rest]: JsonPath, value: unknown): unknown {
  if (key === undefined) return value;
  const child = withValue(childOf(whole, key), rest, value);
  if (typeof key === "string") return { ...whole as object, [key]: child };
  return (Array.isArray(whole) ? whole : []).toSpliced(key, 1, ...child === undefined ? [] : [child]);
}

/** Equal for equal values, whatever the order of their keys: a host may sort them when it saves the file. */
function canonical(value: unknown): string | undefined {
  const sorted = (object: JsonObject) =>
    Object.fromEntries(Object.keys(object).sort().map((key) => [key, object[key]]));
  return JSON.stringify(value, (_, inner) => isObject(inner) ? sorted(inner) : inner);
}
