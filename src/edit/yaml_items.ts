// Where the members of a block mapping or block list lie in the text.
import { type CST, isMap, isScalar, isSeq, type ParsedNode } from "yaml";

export interface YamlItem {
  key: unknown;
  value: ParsedNode | null;
  /** The offset of the key or the dash. */
  start: number;
  /** Just after the colon or the dash. */
  afterMark: number;
  /** Just after the last character of the value, before any comment or line end. */
  end: number;
}

/** Undefined for a node that is not a block. It must have been parsed with `keepSourceTokens`. */
export function itemsOf(node: ParsedNode | null, text: string): YamlItem[] | undefined {
  const item = (key: unknown, value: ParsedNode | null, start: number, mark: CST.SourceToken | undefined): YamlItem => {
    const afterMark = (mark?.offset ?? start) + 1;
    return { key, value, start, afterMark, end: Math.max(afterMark, endOf(value, text)) };
  };
  if (isMap(node) && !node.flow) {
    return node.items.map(({ key, value, srcToken }) => {
      const colon = srcToken?.sep?.find(({ type }) => type === "map-value-ind");
      return item(isScalar(key) ? key.value : key, value, key.range[0], colon);
    });
  }
  if (!isSeq(node) || node.srcToken?.type !== "block-seq") return undefined;
  const dashes = node.srcToken.items.flatMap(({ start }) => start.filter(({ type }) => type === "seq-item-ind"));
  return node.items.map((value, index) => item(index, value as ParsedNode, dashes[index]!.offset, dashes[index]));
}

// A block's own range takes in the comments that follow it, and a block scalar's its last line end.
function endOf(node: ParsedNode | null, text: string): number {
  const last = itemsOf(node, text)?.at(-1);
  if (last) return last.end;
  if (!node || node.range[0] === node.range[1]) return 0;
  const end = node.range[1];
  return text[end - 1] !== "\n" ? end : end - (text[end - 2] === "\r" ? 2 : 1);
}
