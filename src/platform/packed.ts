// Files that their program may have packed with zstd. Only commands can read those: the hook program has no decoder.
import { type OpenFile, withFile } from "./files.ts";

/** About the first `limit` bytes of what the file holds. */
export type Unpack = (file: OpenFile, path: string, limit: number) => Uint8Array;

/** Enough for a transcript's first records. */
export const PACKED_HEAD = 1 << 20;

let unpack: Unpack | undefined;

export function useUnpacker(unpacker: Unpack): void {
  unpack = unpacker;
}

/** `use` also gets the size on disk. Of a packed file it may see only `limit` bytes. Undefined for one out of reach. */
export function withUnpacked<T>(
  path: string,
  use: (file: OpenFile, storedSize: number) => T,
  limit: number = Infinity,
): T | undefined {
  return withFile(path, (file) => {
    if (!path.endsWith(".zst")) return use(file, file.size);
    const bytes = unpack?.(file, path, limit);
    const read = (offset: number, length: number) => bytes!.subarray(offset, offset + length);
    return bytes && use({ size: bytes.length, read }, file.size);
  });
}
