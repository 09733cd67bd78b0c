// Git's reftable format keeps refs in binary tables, and leaves only a placeholder in `.git/HEAD`.
import { readUtf8, withFile } from "./files.ts";
import { join } from "./path.ts";
import { decodeUtf8 } from "./text.ts";

/** Refs are sorted by name, so HEAD stands near the start of a table. */
const OPENING_BYTES = 4096;
const [DELETED, ONE_ID, TWO_IDS, SYMBOLIC] = [0, 1, 2, 3];

/** What HEAD points to, as in `refs/heads/main`. Undefined when it is detached. */
export function reftableHead(gitDir: string): string | undefined {
  const folder = join(gitDir, "reftable");
  const newestFirst = (readUtf8(join(folder, "tables.list"), 1 << 16) ?? "").split("\n").filter(Boolean).reverse();
  for (const name of newestFirst) {
    const head = withFile(join(folder, name), (file) => headIn(file.read(0, OPENING_BYTES)));
    if (head) return head.target;
  }
}

function headIn(bytes: Uint8Array): { target?: string } | undefined {
  const isVersion2 = bytes[4] === 2;
  const idLength = isVersion2 && decodeUtf8(bytes.subarray(24, 28)) === "s256" ? 32 : 20;
  let at = isVersion2 ? 28 : 24;
  if (bytes[at] !== "r".charCodeAt(0)) return undefined;
  const blockEnd = Math.min(bytes.length, bytes[at + 1]! << 16 | bytes[at + 2]! << 8 | bytes[at + 3]!);
  at += 4;

  const number = () => {
    let value = bytes[at]! & 0x7f;
    while (bytes[at++]! & 0x80) value = (value + 1) * 128 + (bytes[at]! & 0x7f);
    return value;
  };
  const text = (length: number) => decodeUtf8(bytes.subarray(at, at += length));
  for (let name = ""; at < blockEnd && name < "HEAD";) {
    const [shared, lengthAndType] = [number(), number()];
    const type = lengthAndType % 8;
    name = name.slice(0, shared) + text(Math.floor(lengthAndType / 8));
    number(); // The update's index.
    const target = type === SYMBOLIC ? text(number()) : undefined;
    if (name === "HEAD") return type === DELETED ? {} : { target };
    at += type === ONE_ID ? idLength : type === TWO_IDS ? 2 * idLength : 0;
  }
}
