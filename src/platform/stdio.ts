import { type JsonObject, parseObject } from "./json.ts";
import { decodeUtf8, encodeText } from "./text.ts";

export const PAYLOAD_LIMIT = 32 << 20;
const SILENCE_LIMIT_MS = 2_000;
const TOTAL_LIMIT_MS = 8_000;
const CHUNK = 64 << 10;
const CLOSING_BRACE = 0x7d;

export function writeOut(text: string): void {
  writeAll(Deno.stdout, text);
}

export function writeError(text: string): void {
  writeAll(Deno.stderr, text);
}

function writeAll(stream: { writeSync(bytes: Uint8Array): number }, text: string): void {
  const bytes = encodeText(text);
  for (let written = 0; written < bytes.length;) {
    try {
      written += stream.writeSync(bytes.subarray(written));
    } catch (error) {
      if (error instanceof Deno.errors.BrokenPipe) return; // The reader has all it wants.
      if (!(error instanceof Deno.errors.WouldBlock)) throw error;
    }
  }
}

export function isTerminal(stream: "stdin" | "stdout" | "stderr"): boolean {
  return Deno[stream].isTerminal();
}

export function terminalWidth(): number | undefined {
  try {
    return isTerminal("stdout") ? Deno.consoleSize().columns || undefined : undefined;
  } catch {
    return undefined;
  }
}

/** The next piece of standard input, or undefined at its end. */
export async function readChunk(): Promise<Uint8Array | undefined> {
  const buffer = new Uint8Array(CHUNK);
  const count = await Deno.stdin.read(buffer);
  return count === null ? undefined : buffer.subarray(0, count);
}

/** Resolves to undefined after a while. Unlike `setTimeout`, it costs no start-up time and keeps no process alive. */
export function expiry(milliseconds: number): Promise<undefined> {
  const signal = AbortSignal.timeout(milliseconds);
  return new Promise((resolve) => signal.addEventListener("abort", () => resolve(undefined)));
}

export function concatenate(chunks: Uint8Array[]): Uint8Array {
  if (chunks.length === 1) return chunks[0]!;
  const whole = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    whole.set(chunk, offset);
    offset += chunk.length;
  }
  return whole;
}

/** One JSON object from standard input, as soon as it is whole. Undefined when nothing comes; throws on garbage. */
export async function readPayload(): Promise<JsonObject | undefined> {
  const chunks: Uint8Array[] = [];
  const deadline = Date.now() + TOTAL_LIMIT_MS;
  let size = 0;
  while (Date.now() < deadline) {
    const chunk = await Promise.race([readChunk(), expiry(SILENCE_LIMIT_MS)]);
    if (!chunk) break;
    size += chunk.length;
    // Past the limit the rest is still read, so that the host meets no broken pipe.
    if (size > PAYLOAD_LIMIT) continue;
    chunks.push(chunk);
    if (chunk.findLast((byte) => byte > 0x20) !== CLOSING_BRACE || mayBeFollowed(chunk, size)) continue;
    const payload = parseObject(payloadText(chunks));
    if (payload) return payload;
  }
  if (size > PAYLOAD_LIMIT) throw new Error(`The payload is ${size} bytes, over the limit of ${PAYLOAD_LIMIT}`);
  const text = payloadText(chunks);
  const payload = parseObject(text);
  if (!payload && text.trim()) throw new Error(`The payload (${size} bytes) is not one JSON object`);
  return payload;
}

// Each PowerShell pipe on the way may add a byte-order mark, which counts as white space here.
function payloadText(chunks: Uint8Array[]): string {
  return decodeUtf8(concatenate(chunks)).trimStart();
}

// Parsing a long payload again after every full pipe that ends in a brace would take quadratic time.
function mayBeFollowed(chunk: Uint8Array, size: number): boolean {
  return size > 16 * CHUNK && chunk.length % 4096 === 0;
}
