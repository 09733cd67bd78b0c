// Bounded JSONL logs under state/logs/: the current file and one older generation.
import { appendText, factsOf, readText, rename } from "../platform/files.ts";
import { type JsonObject, parseObject } from "../platform/json.ts";
import { join } from "../platform/path.ts";
import { now } from "../platform/system.ts";
import { clip, messageOf } from "../platform/text.ts";
import type { Home } from "./home.ts";
import { redact } from "./redact.ts";
import { FORMAT } from "./store.ts";

const DEFAULT_LIMIT = 256 << 10;

/** Set `repository` and `conversation` where they are known: `rouse forget` finds lines by them. */
export interface LogRecord extends JsonObject {
  repository?: string;
  conversation?: string;
}

export function logFolder(home: Home): string {
  return join(home.state, "logs");
}

/** The caller redacts what people or agents wrote. */
export function appendLog(home: Home, name: string, record: LogRecord, limit: number = DEFAULT_LIMIT): void {
  const [older, current] = generations(home, name);
  if ((factsOf(current)?.size ?? 0) > limit) rename(current, older);
  appendText(current, `${JSON.stringify({ format: FORMAT, at: now(), ...record })}\n`);
}

/** Oldest first. Damaged lines are skipped. */
export function readLog(home: Home, name: string): (LogRecord & { at: number })[] {
  return generations(home, name)
    .flatMap((path) => readText(path)?.split("\n") ?? [])
    .map(parseObject)
    .filter((record): record is LogRecord & { at: number } => typeof record?.at === "number");
}

/** Records a swallowed error for `rouse doctor`. Never throws. */
export function logError(home: Home, where: string, error: unknown): void {
  try {
    appendLog(home, "errors", { where, message: clip(redact(messageOf(error)), 600) });
  } catch { /* With a full or read-only disk there is nowhere left to say it. */ }
}

function generations(home: Home, name: string): [older: string, current: string] {
  return [join(logFolder(home), `${name}.1.jsonl`), join(logFolder(home), `${name}.jsonl`)];
}
