import { Decompress } from "fzstd";
import type { Unpack } from "./packed.ts";
import { concatenate } from "./stdio.ts";

const STEP = 16 << 10;
const LARGEST = 1 << 30;

/** A file that is cut short or damaged gives what it has. */
export const unpackZstd: Unpack = (file, path, limit) => {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const stream = new Decompress((chunk) => {
    size += chunk.length;
    if (size > LARGEST) throw new RangeError();
    chunks.push(chunk);
  });
  try {
    for (let offset = 0; offset < file.size && size < limit; offset += STEP) {
      stream.push(file.read(offset, STEP), offset + STEP >= file.size);
    }
  } catch {
    if (size > LARGEST) throw new Error(`${path} holds more than 1 GB. Unpack it first: zstd -d`);
    if (size === 0) throw new Error(`${path} is not a zstd file, or is damaged at its start`);
  }
  return concatenate(chunks);
};
