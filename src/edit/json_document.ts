// Edits JSON by splicing its text, so that comments, key order, indentation and line ends survive. An insertion
// followed by its removal gives back the same bytes.
import { createScanner, findNodeAtLocation, getNodeValue, type Node } from "jsonc-parser";
import { readJsonc } from "../state/jsonc.ts";
import { lineEndOf } from "./text_block.ts";

export type JsonPath = (string | number)[];

/** The inner text of containers that were empty before we filled them, by path. */
export type Emptied = Record<string, string>;

export class JsonDocument {
  #text: string;
  #tree!: Node;
  readonly #eol: string;
  readonly #indent: string;

  /** Throws `path:line:column: cause`. With `strict`, comments and trailing commas are errors, as for the host. */
  constructor(readonly path: string, text: string, readonly strict: boolean, readonly emptied: Emptied = {}) {
    this.#text = text;
    this.#eol = lineEndOf(text);
    this.#indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
    this.#parse();
    if (this.#tree.type !== "object") throw new SyntaxError(`${path}:1:1: the top level must be an object`);
  }

  get text(): string {
    return this.#text;
  }

  get(path: JsonPath): unknown {
    const node = this.#find(path);
    return node && JSON.parse(JSON.stringify(getNodeValue(node)));
  }

  /** Makes missing parents. Does nothing when the value is already there. */
  set(path: JsonPath, value: unknown): void {
    const node = this.#find(path);
    if (node) {
      if (JSON.stringify(getNodeValue(node)) === JSON.stringify(value)) return;
      const formatted = this.#format(value, this.#indentAt(node.offset), this.#isInline(node.parent));
      return this.#splice(node.offset, node.offset + node.length, formatted);
    }
    const [parent, key] = [path.slice(0, -1), path.at(-1)!];
    if (!this.#find(parent)) return this.set(parent, { [key]: value });
    this.#insert(parent, "object", `${JSON.stringify(key)}: `, value);
  }

  append(path: JsonPath, value: unknown): void {
    if (this.#find(path)) this.#insert(path, "array", "", value);
    else this.set(path, [value]);
  }

  /** Containers that become empty go too, unless they were there, empty, before we filled them. */
  remove(path: JsonPath): void {
    const value = this.#find(path);
    if (!value || path.length === 0) return;
    const node = value.parent!.type === "property" ? value.parent! : value;
    const container = node.parent!;
    const parent = path.slice(0, -1);
    const [start, end] = [this.#spaceBefore(node.offset), node.offset + node.length];
    const before = container.children![container.children!.indexOf(node) - 1];
    const comma = this.#commaAfter(end) ?? (before && this.#commaAfter(before.offset + before.length));
    const [open, close] = [container.offset + 1, container.offset + container.length - 1];
    const rest = this.#text.slice(open, start) + this.#text.slice(end, close);
    if (container.children!.length === 1 && /^[\s,]*$/.test(rest)) {
      const original = this.emptied[parent.join("/")];
      delete this.emptied[parent.join("/")];
      return original === undefined && parent.length > 0
        ? this.remove(parent)
        : this.#splice(open, close, original?.trim() ? "" : original ?? "");
    }
    const withoutComma = comma === undefined
      ? this.#text
      : `${this.#text.slice(0, comma)}\0${this.#text.slice(comma + 1)}`;
    this.#text = (withoutComma.slice(0, start) + withoutComma.slice(end)).replace("\0", "");
    this.#parse();
  }

  #insert(path: JsonPath, type: "object" | "array", prefix: string, value: unknown): void {
    const container = this.#find(path)!;
    if (container.type !== type) {
      const line = this.#text.slice(0, container.offset).split("\n").length;
      throw new SyntaxError(`${this.path}:${line}: "${path.join(".")}" must be an ${type}`);
    }
    const close = container.offset + container.length - 1;
    const last = container.children!.at(-1);
    const inline = this.#isInline(container);
    const outer = this.#indentAt(container.offset);
    const indent = last && this.#startsLine(last.offset) ? this.#indentAt(last.offset) : outer + this.#indent;
    const item = (inline ? "" : this.#eol + indent) + prefix + this.#format(value, indent, inline);
    const at = this.#spaceBefore(close);
    if (!last) {
      this.emptied[path.join("/")] = this.#text.slice(container.offset + 1, close);
      const keepsLayout = inline || this.#text.slice(at, close).includes("\n");
      return this.#splice(at, keepsLayout ? at : close, keepsLayout ? item : item + this.#eol + outer);
    }
    // The comma goes right after the last value; the new item goes after any comment on that line.
    const end = last.offset + last.length;
    const trailing = this.#commaAfter(end) !== undefined;
    this.#splice(end, at, `${trailing ? "" : ","}${this.#text.slice(end, at)}${item}${trailing ? "," : ""}`);
  }

  #format(value: unknown, indent: string, inline: boolean): string {
    if (inline) return JSON.stringify(value);
    // A short list of strings reads better on one line.
    const text = JSON.stringify(value, null, this.#indent).replace(/\[\n\s*("[^"\n]{0,60}")\n\s*\]/g, "[$1]");
    return text.replaceAll("\n", this.#eol + indent);
  }

  /** Whether the file is minified: a container on one line in an indented file still gets indented children. */
  #isInline(node: Node | undefined): boolean {
    return node !== undefined && this.#tree.children!.length > 0 && !this.#text.trim().includes("\n");
  }

  #startsLine(offset: number): boolean {
    return this.#text.slice(this.#spaceBefore(offset), offset).includes("\n");
  }

  #indentAt(offset: number): string {
    return /^[ \t]*/.exec(this.#text.slice(this.#text.lastIndexOf("\n", offset) + 1))![0];
  }

  #spaceBefore(offset: number): number {
    return this.#text.slice(0, offset).trimEnd().length;
  }

  #commaAfter(offset: number): number | undefined {
    const scanner = createScanner(this.#text, true);
    scanner.setPosition(offset);
    scanner.scan();
    return this.#text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
  }

  // Of two equal keys a host takes the last, and this parser the first.
  #find(path: JsonPath): Node | undefined {
    return path.reduce<Node | undefined>((node, key) => {
      if (typeof key === "number" || node?.type !== "object") return node && findNodeAtLocation(node, [key]);
      return node.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1];
    }, this.#tree);
  }

  #splice(start: number, end: number, replacement: string): void {
    this.#text = this.#text.slice(0, start) + replacement + this.#text.slice(end);
    this.#parse();
  }

  #parse(): void {
    const { tree, fault } = readJsonc(this.path, this.#text, { comments: !this.strict, trailingCommas: !this.strict });
    if (fault || !tree) throw new SyntaxError(fault ?? `${this.path}:1:1: value expected`);
    this.#tree = tree;
  }
}
