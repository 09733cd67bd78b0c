// The paths in git's index (versions 2 to 4), read without git, which a hook may not run at a tool call.
import { readBytes, readUtf8 } from "./files.ts";
import type { Checkout } from "./git.ts";
import { join } from "./path.ts";
import { decodeUtf8 } from "./text.ts";

const INDEX_LIMIT = 256 << 20;
const HEADER_BYTES = 12;
const STAT_BYTES = 40;
const HAS_MORE_FLAGS = 0x4000;
const SKIP_WORKTREE = 0x4000;

/**
 * The files that git expects in the working tree, relative to its top. Undefined when the index cannot be read.
 * A split index yields only a part of them.
 */
export function trackedFiles({ gitDir, commonDir }: Checkout): string[] | undefined {
  try {
    const bytes = readBytes(join(gitDir, "index"), INDEX_LIMIT);
    const isSha256 = /objectformat\s*=\s*sha256/i.test(readUtf8(join(commonDir, "config")) ?? "");
    return bytes && decodeUtf8(bytes.subarray(0, 4)) === "DIRC" ? pathsIn(bytes, isSha256 ? 32 : 20) : undefined;
  } catch {
    return undefined;
  }
}

function pathsIn(bytes: Uint8Array, hashBytes: number): string[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const isCompressed = view.getUint32(4) === 4;
  const paths: string[] = [];
  let name = bytes.subarray(0, 0);
  for (let left = view.getUint32(8), start = HEADER_BYTES; left > 0; left--) {
    let at = start + STAT_BYTES + hashBytes;
    const moreFlags = view.getUint16(at) & HAS_MORE_FLAGS ? view.getUint16(at += 2) : 0;
    at += 2;
    // Version 4 gives each name as a number of bytes to drop from the last one, and a new ending.
    let dropped = isCompressed ? bytes[at]! & 0x7f : 0;
    while (isCompressed && bytes[at++]! & 0x80) dropped = ((dropped + 1) << 7) | (bytes[at]! & 0x7f);
    const end = bytes.indexOf(0, at);
    if (end < 0) break;
    const ending = bytes.subarray(at, end);
    name = isCompressed ? Uint8Array.of(...name.subarray(0, name.length - dropped), ...ending) : ending;
    if (!(moreFlags & SKIP_WORKTREE)) paths.push(decodeUtf8(name));
    start = isCompressed ? end + 1 : start + ((end - start + 8) & ~7);
  }
  return paths;
}
