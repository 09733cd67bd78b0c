// One write-once file of the index: the postings of each term, a sorted dictionary in blocks, and a list of the blocks.
// A query reads only its own terms' blocks and postings. Each piece has a checksum in the piece that leads to it.
import type { OpenFile } from "../../platform/files.ts";
import { concatenate } from "../../platform/stdio.ts";
import { decodeUtf8, encodeText } from "../../platform/text.ts";
import { FORMAT } from "../../state/store.ts";

/** Where a piece of the file is. */
export type Extent = [offset: number, length: number, checksum: number];
type TermRow = [term: string, ...Extent];

/** A term's occurrences in one document. The positions are decoded only for the documents that get that far. */
export interface Posting {
  document: number;
  count: number;
  bytes: Uint8Array;
  start: number;
}

export class DamagedIndex extends Error {}

const BLOCK_TERMS = 128;

export class SegmentBuilder {
  /** For each document with the term: its number, the count, the length in bytes, and the gaps between positions. */
  readonly #postings = new Map<string, number[]>();
  /** How many positions it holds. */
  size = 0;

  add(document: number, positionsByTerm: Map<string, number[]>): void {
    for (const [term, positions] of positionsByTerm) {
      let bytes = this.#postings.get(term);
      if (!bytes) this.#postings.set(term, bytes = []);
      const gaps: number[] = [];
      positions.forEach((position, at) => pushNumber(gaps, position - (at > 0 ? positions[at - 1]! : 0)));
      for (const number of [document, positions.length, gaps.length]) pushNumber(bytes, number);
      for (const byte of gaps) bytes.push(byte);
      this.size += positions.length;
    }
  }

  build(): { bytes: Uint8Array; root: Extent } {
    const chunks: Uint8Array[] = [];
    let size = 0;
    const append = (bytes: Uint8Array): Extent => {
      chunks.push(bytes);
      size += bytes.length;
      return [size - bytes.length, bytes.length, checksumOf(bytes)];
    };
    append(encodeText(`${JSON.stringify({ format: FORMAT })}\n`));
    const terms = [...this.#postings.keys()].sort();
    const blocks: TermRow[] = [];
    for (let first = 0; first < terms.length; first += BLOCK_TERMS) {
      const rows = terms.slice(first, first + BLOCK_TERMS)
        .map((term): TermRow => [term, ...append(new Uint8Array(this.#postings.get(term)!))]);
      blocks.push([terms[first]!, ...append(encodeText(JSON.stringify(rows)))]);
    }
    const root = append(encodeText(JSON.stringify(blocks)));
    return { bytes: concatenate(chunks), root };
  }
}

/** Its methods throw a `DamagedIndex`. */
export class Segment {
  readonly #rows = new Map<number, TermRow[]>();

  constructor(private readonly file: Pick<OpenFile, "read">, private readonly root: Extent) {}

  /** The length of the term's postings, which says roughly how common it is. 0 when it is absent. */
  weightOf(term: string): number {
    return this.#rowOf(term)?.[2] ?? 0;
  }

  postingsOf(term: string): Posting[] {
    const [, ...extent] = this.#rowOf(term) ?? [];
    if (extent.length === 0) return [];
    const bytes = this.#read(extent as Extent);
    const postings: Posting[] = [];
    for (const cursor = { bytes, at: 0 }; cursor.at < bytes.length;) {
      const document = nextNumber(cursor);
      const count = nextNumber(cursor);
      const length = nextNumber(cursor);
      postings.push({ document, count, bytes, start: cursor.at });
      cursor.at += length;
    }
    return postings;
  }

  /** Reads all of it. */
  verify(): void {
    for (const [, ...block] of this.#rowsAt(this.root)) {
      for (const [, ...extent] of this.#rowsAt(block)) this.#read(extent);
    }
  }

  #rowOf(term: string): TermRow | undefined {
    const [, ...block] = lastUpTo(this.#rowsAt(this.root), term) ?? [];
    const row = block.length > 0 ? lastUpTo(this.#rowsAt(block as Extent), term) : undefined;
    return row?.[0] === term ? row : undefined;
  }

  #rowsAt(extent: Extent): TermRow[] {
    if (!this.#rows.has(extent[0])) this.#rows.set(extent[0], JSON.parse(decodeUtf8(this.#read(extent))));
    return this.#rows.get(extent[0])!;
  }

  #read([offset, length, checksum]: Extent): Uint8Array {
    const bytes = this.file.read(offset, length);
    if (bytes.length !== length || checksumOf(bytes) !== checksum) throw new DamagedIndex("The index is damaged");
    return bytes;
  }
}

export function positionsOf({ bytes, start, count }: Posting): number[] {
  const positions: number[] = [];
  const cursor = { bytes, at: start };
  for (let position = 0; positions.length < count;) positions.push(position += nextNumber(cursor));
  return positions;
}

function lastUpTo(rows: TermRow[], term: string): TermRow | undefined {
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rows[middle]![0] <= term) low = middle + 1;
    else high = middle;
  }
  return rows[low - 1];
}

// Seven bits a byte, the lowest first. The top bit says that more follow.
function pushNumber(bytes: number[], number: number): void {
  for (; number > 0x7f; number >>>= 7) bytes.push(number & 0x7f | 0x80);
  bytes.push(number);
}

function nextNumber(cursor: { bytes: Uint8Array; at: number }): number {
  for (let number = 0, shift = 0;; shift += 7) {
    const byte = cursor.bytes[cursor.at++]!;
    number |= (byte & 0x7f) << shift;
    if (!(byte & 0x80)) return number;
  }
}

// FNV-1a.
function checksumOf(bytes: Uint8Array): number {
  let sum = 0x811c9dc5 | 0;
  for (let at = 0; at < bytes.length; at++) sum = Math.imul(sum ^ bytes[at]!, 0x01000193);
  return sum;
}
