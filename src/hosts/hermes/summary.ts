// Hermes has no compaction hook: a compaction shows only as a summary somewhere in the history.
import { fingerprint } from "../../platform/hash.ts";
import type { JsonObject } from "../../platform/json.ts";
import { textOf } from "../shared/content.ts";

const OPENING = /^(?:\[CONTEXT COMPACTION\b|\[CONTEXT SUMMARY\]:|\[END OF PRIOR CONTEXT\b)/m;
const CLOSING = /^--- END OF CONTEXT SUMMARY\b/m;
/** Added in the user's name when no turn of theirs survives. */
export const CONTINUATION = "Continue from the compressed conversation context above.";

/** The summary in a message, without what was merged in before or after it. */
export function summaryOf(message: JsonObject): string | undefined {
  // A tool result that holds a marker is only a file that the agent has read.
  if (message.role === "tool" && !message._compressed_summary) return undefined;
  const text = textOf(message.content).trimStart();
  const [start, end] = [text.search(OPENING), text.search(CLOSING)];
  if (start < 0 && end < 0 && !message._compressed_summary && !text.startsWith("[PRIOR CONTEXT")) return undefined;
  return text.slice(Math.max(start, 0), end > start ? end : undefined).trim();
}

/**
 * Changes with each compaction; undefined before the first. It covers every summary, since a new one is put before
 * the kept tail, where an older one or a quotation may lie.
 */
export function compactionMarker(history: JsonObject[]): string | undefined {
  const summaries = history.flatMap((message) => summaryOf(message) ?? []);
  if (summaries.length > 0) return fingerprint(summaries.join("\n"));
  const at = history.findLastIndex(({ role, content }) => role === "user" && textOf(content).startsWith(CONTINUATION));
  return at < 0 ? undefined : fingerprint(`${at} ${textOf(history[at - 1]?.content)}`);
}
