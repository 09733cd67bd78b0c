// Reading the usual transcript: a file that grows by one JSON record a line.
import type { Entry } from "../../core/entry.ts";
import type { ReadOptions, ReadResult, Transcripts, Visitor } from "../../core/host.ts";
import type { OpenFile } from "../../platform/files.ts";
import { fingerprint } from "../../platform/hash.ts";
import { asObject, asText, type JsonObject, parseObject } from "../../platform/json.ts";
import { LINE_LIMIT, scanLines } from "../../platform/lines.ts";
import { PACKED_HEAD, withUnpacked } from "../../platform/packed.ts";
import { clip, decodeUtf8 } from "../../platform/text.ts";
import { redact } from "../../state/redact.ts";

/** What a host knows about its records. */
export interface RecordFormat {
  /** Whether a line that starts like this is not worth parsing. */
  skips?(lineStart: string, memo: JsonObject): boolean;
  /** `memo` lasts from record to record and is stored: keep it small, and redact what goes into it. */
  entriesOf(record: JsonObject, memo: JsonObject, line: Line): Entry[];
  /** For a first record that names them: the parts of other files that come before this one, oldest first. */
  basesOf?(record: JsonObject, path: string): Base[];
}

export interface Line {
  file: OpenFile;
  offset: number;
}

export interface Base {
  path: string;
  bytes: number;
}

interface LineCursor extends JsonObject {
  offset: number;
  /** A fingerprint of the bytes before `offset`, to notice a transcript that was rewritten or replaced. */
  seal: string;
  memo: JsonObject;
}

/** The tool calls that wait for their results. */
export interface CallsMemo<Call> extends JsonObject {
  calls?: [id: string, call: Call][];
}

const OPEN_CALL_LIMIT = 32;
const TEXT_LIMIT = 2_000;
const PEEK = 160;
const SEAL_LENGTH = 96;
/** Passing over bytes is about this much cheaper than parsing them. */
const SCAN_DISCOUNT = 16;

export function jsonlReader(format: RecordFormat): Transcripts["read"] {
  return (path, cursor, visit, options = {}) =>
    withUnpacked(path, (file, storedSize) => {
      if (file.size === 0) return undefined;
      const { offset, seal, memo } = cursor ?? {};
      const fits = typeof offset === "number" && offset > 0 && sealAt(file, offset) === seal;
      if (!fits) visit({ kind: "restart" }, { offset: 0 });
      const reader = new LineReader(format, visit, options, fits ? asObject(memo) : {});
      const result = reader.readTranscript(file, path, fits ? offset : options.from ?? 0);
      return file.size === storedSize ? result : { ...result, bytes: storedSize };
    }, options.startOnly ? PACKED_HEAD : undefined);
}

class LineReader {
  #cost = 0;
  #isStopped = false;
  #isPartial = false;

  constructor(
    readonly format: RecordFormat,
    readonly visit: Visitor,
    readonly options: ReadOptions,
    private memo: JsonObject,
  ) {}

  readTranscript(file: OpenFile, path: string, from: number): ReadResult {
    let offset = from;
    if (from === 0 && this.format.basesOf) offset = this.#readFirstRecordAndBases(file, path);
    offset = this.#readLines(file, offset, file.size);
    if (this.options.toEnd && !this.#isStopped && this.#readLine(file, file.read(offset, LINE_LIMIT), offset)) {
      offset = file.size;
    }
    const cursor: LineCursor = { offset, seal: sealAt(file, offset), memo: this.memo };
    return { cursor, bytes: offset, ...(this.#isPartial && { partial: true }) };
  }

  #readFirstRecordAndBases(file: OpenFile, path: string): number {
    let first: JsonObject | undefined;
    const offset = scanLines(file, 0, file.size, (line) => {
      first = this.#readLine(file, line, 0);
      return true;
    });
    for (const base of first && !this.#isStopped ? this.format.basesOf!(first, path) : []) {
      const read = (earlier: OpenFile) => this.#readLines(earlier, 0, Math.min(base.bytes, earlier.size), base.path);
      // A packed one is left to the worker.
      if (withUnpacked(base.path, read, base.bytes) === undefined) this.#isPartial = true;
    }
    return offset;
  }

  // Half of the limit goes to the start, and the other half to the end, which holds the work in hand.
  #readLines(file: OpenFile, from: number, to: number, earlierFile?: string): number {
    const half = (this.options.limit ?? Infinity) / 2;
    const scanEnd = Math.min(to, from + half * SCAN_DISCOUNT);
    const isSpent = () => this.#cost > half;
    const scan = (start: number, end: number, stops: (next: number) => boolean) =>
      this.#isStopped ? start : scanLines(file, start, end, (line, offset, next) => {
        this.#cost += (next - offset) / SCAN_DISCOUNT;
        this.#readLine(file, line, offset, earlierFile);
        return this.#isStopped || stops(next);
      });
    const reached = scan(from, scanEnd, isSpent);
    if (this.#isStopped || (scanEnd === to && !isSpent())) return reached;
    this.#isPartial ||= to - half > reached;
    return scan(Math.max(reached, to - half), to, () => false);
  }

  #readLine(file: OpenFile, line: Uint8Array, offset: number, earlierFile?: string): JsonObject | undefined {
    if (line.length > PEEK * 8 && this.format.skips?.(decodeUtf8(line.subarray(0, PEEK)), this.memo)) return undefined;
    this.#cost += line.length;
    const record = parseObject(decodeUtf8(line));
    for (const entry of record ? this.format.entriesOf(record, this.memo, { file, offset }) : []) {
      const verdict = this.visit(entry, earlierFile ? { offset, file: earlierFile } : { offset });
      if (verdict === "discard") this.memo = {};
      if (verdict !== "stop") continue;
      this.#isStopped = true;
      break;
    }
    return record;
  }
}

/** Undefined when the file is missing or does not start with one. */
export function firstRecordOf(path: string): JsonObject | undefined {
  let record: JsonObject | undefined;
  withUnpacked(path, (file) =>
    scanLines(file, 0, Math.min(file.size, LINE_LIMIT), (line) => {
      record = parseObject(decodeUtf8(line));
      return true;
    }), PACKED_HEAD);
  return record;
}

function sealAt(file: OpenFile, offset: number): string {
  const length = Math.min(offset, SEAL_LENGTH);
  return fingerprint(decodeUtf8(file.read(offset - length, length)));
}

/** Text as a memo may hold it. */
export function memoText(text: unknown, length: number = TEXT_LIMIT): string {
  return clip(redact(asText(text) ?? ""), length);
}

export function keepCall<Call>(memo: CallsMemo<Call>, id: string, call: Call): void {
  memo.calls = [...memo.calls ?? [], [id, call] as [string, Call]].slice(-OPEN_CALL_LIMIT);
}

/** Removes the call from the memo, and returns it. */
export function takeCall<Call>(memo: CallsMemo<Call>, id: unknown): Call | undefined {
  const call = memo.calls?.find(([open]) => open === id)?.[1];
  memo.calls &&= memo.calls.filter(([open]) => open !== id);
  return call;
}
