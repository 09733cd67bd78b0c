// Bounded JSONL logs under state/logs/: the current file and one older generation.
import { unlessLocked } from "../platform/exclusive.ts";
import { appendText, factsOf, readUtf8, rename, waitForWriters, withFile } from "../platform/files.ts";
import { type JsonObject, parseObject } from "../platform/json.ts";
import { join } from "../platform/path.ts";
import { now } from "../platform/system.ts";
import { clip, messageOf } from "../platform/text.ts";
import { type Home, logFolder } from "./home.ts";
import { redact } from "./redact.ts";
import { FORMAT, isFromLaterRelease } from "./store.ts";

const DEFAULT_LIMIT = 256 << 10;
const NEWLINE = 0x0a;

/** Set `repository` and `conversation` where they are known: `rouse forget` finds lines by them. */
interface LogRecord extends JsonObject {
  repository?: string;
  conversation?: string;
}

/** The caller redacts what people or agents wrote. */
export function appendLog(home: Home, name: string, record: LogRecord, limit: number = DEFAULT_LIMIT): void {
  const [older, current] = generations(home, name);
  const isFull = () => (factsOf(current)?.size ?? 0) > limit;
  // Asked again under the lock: a second rotation would put a nearly empty file in the place of the older one.
  if (isFull()) unlessLocked(`${current}.lock`, () => isFull() && rename(current, older));
  appendText(
    current,
    `${endsMidLine(current) ? "\n" : ""}${JSON.stringify({ format: FORMAT, at: now(), ...record })}\n`,
  );
}

/** Oldest first. Damaged lines are skipped. */
export function readLog(home: Home, name: string): (LogRecord & { at: number })[] {
  return generations(home, name)
    .flatMap((path) => factsOf(path)?.kind === "file" ? readUtf8(path)?.split("\n") ?? [] : [])
    .map(parseObject)
    .filter((record): record is LogRecord & { at: number } =>
      typeof record?.at === "number" && !(Number(record.format) > FORMAT)
    );
}

/** Records a swallowed error for `rouse doctor`. Never throws. */
export function logError(home: Home, where: string, error: unknown): void {
  try {
    appendLog(home, "errors", { where, message: clip(redact(messageOf(error)), 600) });
  } catch { /* With a full or read-only disk there is nowhere left to say it. */ }
}

// A full disk can cut a line short, which must not cost the next one too.
function endsMidLine(path: string): boolean {
  const size = factsOf(path)?.size;
  if (!size || !withFile(path, ({ read }) => read(size - 1, 1).some((last) => last !== NEWLINE))) return false;
  // A long line that another process is still writing looks the same, but has grown once that write is over.
  waitForWriters(path);
  return factsOf(path)?.size === size;
}

/** Where a later release has the log's name, this one keeps its own beside it. */
function generations(home: Home, name: string): [older: string, current: string] {
  const named = (stem: string): [string, string] => [
    join(logFolder(home), `${stem}.1.jsonl`),
    join(logFolder(home), `${stem}.jsonl`),
  ];
  return named(named(name).some(isFromLaterRelease) ? `${name}.format-${FORMAT}` : name);
}
