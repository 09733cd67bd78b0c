// Git's reftable format keeps refs in binary tables, and leaves only a placeholder in `.git/HEAD`.
import { type OpenFile, readUtf8, withFile } from "./files.ts";
import { hex } from "./hash.ts";
import { join } from "./path.ts";
import { decodeUtf8, encodeText } from "./text.ts";

const REF_BLOCK = 0x72;
const [ONE_ID, TWO_IDS, SYMBOLIC] = [1, 2, 3];

/** What the ref's own file would hold in the older format: an id, or `ref: NAME`. */
export function reftableRef(gitDir: string, name: string): string | undefined {
  const folder = join(gitDir, "reftable");
  try {
    const newestFirst = (readUtf8(join(folder, "tables.list"), 1 << 16) ?? "").split("\n").filter(Boolean).reverse();
    for (const table of newestFirst) {
      const read = withFile(join(folder, table), (file) => ({ value: valueIn(file, sortKey(encodeText(name))) }));
      // When git has just merged this table away, the older ones are out of date.
      if (!read) return undefined;
      if (read.value !== undefined) return read.value || undefined;
    }
  } catch { /* A damaged repository reads as none. */ }
}

/** Empty when the table deletes the ref. */
function valueIn(file: OpenFile, wanted: string): string | undefined {
  const header = file.read(0, 28);
  const isVersion2 = header[4] === 2;
  const idLength = isVersion2 && decodeUtf8(header.subarray(24)) === "s256" ? 32 : 20;
  // The first block includes the file's header.
  for (let start = 0, skipped = isVersion2 ? 28 : 24;; skipped = 0) {
    const opening = file.read(start + skipped, 4);
    const length = threeBytes(opening, 1);
    if (opening[0] !== REF_BLOCK || length < 6) return undefined;
    const block = file.read(start, length + 1);
    const restarts = block[length - 2]! << 8 | block[length - 1]!;
    for (const [name, value] of refsIn(block.subarray(skipped + 4, length - 2 - 3 * restarts), idLength)) {
      if (name >= wanted) return name === wanted ? value() : undefined;
    }
    const isPadded = block[length] === 0;
    start += isPadded ? Math.max(threeBytes(header, 5), length) : length;
  }
}

function* refsIn(bytes: Uint8Array, idLength: number): Generator<[name: string, value: () => string]> {
  let at = 0;
  const number = () => {
    let value = bytes[at]! & 0x7f;
    while (bytes[at++]! & 0x80) value = (value + 1) * 128 + (bytes[at]! & 0x7f);
    return value;
  };
  const take = (length: number) => bytes.subarray(at, at += length);
  for (let name = ""; at < bytes.length;) {
    const [shared, lengthAndType] = [number(), number()];
    const type = lengthAndType % 8;
    name = name.slice(0, shared) + sortKey(take(Math.floor(lengthAndType / 8)));
    number(); // The update's index.
    const value = take(type === SYMBOLIC ? number() : type === ONE_ID || type === TWO_IDS ? type * idLength : 0);
    yield [name, () => type === SYMBOLIC ? `ref: ${decodeUtf8(value)}` : hex(value.subarray(0, idLength))];
  }
}

/** A character for each byte: names are sorted, and share their beginnings, by bytes. */
function sortKey(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes);
}

function threeBytes(bytes: Uint8Array, at: number): number {
  return bytes[at]! << 16 | bytes[at + 1]! << 8 | bytes[at + 2]!;
}
