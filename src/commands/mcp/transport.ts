// JSON-RPC over standard input and output, a message a line. The SDK's own needs Node's `process` and `Buffer`.
import { asObject, parseObject } from "../../platform/json.ts";
import { concatenate, PAYLOAD_LIMIT, readChunk, writeOut } from "../../platform/stdio.ts";
import { decodeUtf8 } from "../../platform/text.ts";
import {
  ErrorCode,
  type JSONRPCMessage,
  JSONRPCMessageSchema,
  type JSONRPCRequest,
  type RequestId,
  type Result,
  type Transport,
} from "./sdk.ts";

const NEWLINE = 0x0a;

export class StdioTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  readonly #unanswered = new Set<unknown>();
  #whenAnswered?: () => void;

  /** `intercept` sees each request first, and returns nothing for those that are the SDK's to answer. */
  constructor(readonly intercept: (request: JSONRPCRequest) => Promise<Result> | undefined) {}

  start(): Promise<void> {
    return Promise.resolve();
  }

  close(): Promise<void> {
    return Promise.resolve();
  }

  send(message: JSONRPCMessage): Promise<void> {
    writeOut(`${JSON.stringify(message)}\n`);
    if (!("method" in message)) this.#settle(message.id);
    return Promise.resolve();
  }

  /** Ends once the input has, and every request has its answer. */
  async serve(): Promise<void> {
    for await (const line of inputLines()) if (line?.trim() !== "") this.#receive(line);
    if (this.#unanswered.size > 0) await new Promise<void>((resolve) => this.#whenAnswered = resolve);
  }

  #receive(line: string | undefined): void {
    if (line === undefined) {
      return refuse(ErrorCode.InvalidRequest, `A message may have at most ${PAYLOAD_LIMIT} bytes`);
    }
    const parsed = parseObject(line);
    if (!parsed) return refuse(ErrorCode.ParseError, "Each line must be one JSON object");
    const { data: message } = JSONRPCMessageSchema.safeParse(parsed);
    if (!message) return refuse(ErrorCode.InvalidRequest, "This is no JSON-RPC 2.0 message", parsed.id);

    if ("method" in message && "id" in message) {
      const { jsonrpc, id } = message;
      this.#unanswered.add(id);
      const answer = this.intercept(message);
      if (answer) return void answer.then((result) => this.send({ jsonrpc, id, result }));
    }
    // A cancelled request gets no answer.
    if (parsed.method === "notifications/cancelled") this.#settle(asObject(parsed.params).requestId as RequestId);
    this.onmessage?.(message);
  }

  #settle(id: RequestId | undefined): void {
    this.#unanswered.delete(id);
    if (this.#unanswered.size === 0) this.#whenAnswered?.();
  }
}

function refuse(code: ErrorCode, message: string, id: unknown = null): void {
  writeOut(`${JSON.stringify({ jsonrpc: "2.0", id, error: { code, message } })}\n`);
}

/** Undefined stands for a line over the limit, of which nothing is kept. */
async function* inputLines(): AsyncGenerator<string | undefined> {
  let pieces: Uint8Array[] = [];
  let size = 0;
  const add = (piece: Uint8Array) => {
    size += piece.length;
    if (size > PAYLOAD_LIMIT) pieces = [];
    else pieces.push(piece);
  };
  const take = () => {
    const line = size > PAYLOAD_LIMIT ? undefined : decodeUtf8(concatenate(pieces));
    [pieces, size] = [[], 0];
    return line;
  };
  for (let chunk = await readChunk(); chunk; chunk = await readChunk()) {
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE)) {
      add(chunk.subarray(0, end));
      chunk = chunk.subarray(end + 1);
      yield take();
    }
    if (chunk.length > 0) add(chunk);
  }
  yield take();
}
