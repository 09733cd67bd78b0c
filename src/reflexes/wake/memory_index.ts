// Tier 2.6: the head of the memory index, within its budget. The files that it lists are never opened.
import { type Document, withLf } from "../../platform/document.ts";
import { factsOf, withFile } from "../../platform/files.ts";
import { decodeText, encodeText, encodingOf } from "../../platform/text.ts";

interface MemoryIndex extends Document {
  /** Bytes of the index in `text`. */
  kept: number;
}

const UTF16_LIMIT = 16 << 20;

/** Undefined when the file is missing; throws when it is no readable text. */
export function readMemoryIndex(path: string, budget: number): MemoryIndex | undefined {
  return withFile(path, (file) => {
    // The budget is in UTF-8 bytes, however the file was saved.
    const isWide = encodingOf(file.read(0, 2)) !== "utf-8";
    const bytes = isWide
      ? encodeText(decodeText(file.read(0, UTF16_LIMIT), path, file.size > UTF16_LIMIT))
      : file.read(0, budget + 1);
    let kept = Math.min(budget, bytes.length);
    while (kept > Math.max(0, budget - 3) && ((bytes[kept] ?? 0) & 0xc0) === 0x80) kept--;
    const unread = (isWide ? bytes.length : file.size) - kept;
    const head = withLf(decodeText(bytes.subarray(0, kept), path));
    const gap = head === "" || head.endsWith("\n") ? "" : "\n";
    const text = unread ? `${head}${gap}…(${unread} more bytes — full index at ${path}; read on demand)` : head;
    return { path, text, modified: factsOf(path)?.modified ?? 0, unread, kept };
  });
}
