// A scripted model on loopback that speaks the Messages, Responses and Chat Completions APIs and keeps every request.

const SPEAKERS = { "/v1/messages": messageEvents, "/v1/responses": responseEvents, "/v1/chat/completions": chatEvents };

/**
 * A step is `{ text }` or `{ tool, input }`, or a function from the request to one. `fill: true` reports a full
 * context, which makes the host compact; over Chat Completions `tokensUsed` does. When the script runs out the answer is "ok".
 */
export class MockModel {
  /** `{ body, text, isSummary }`, where `text` is every string of the conversation, joined. */
  requests = [];
  steps = [];
  summary = { text: "<summary>Work is under way.</summary>" };
  /** How a further host asks for a summary. */
  isSummary = (_strings) => false;
  #count = 0;

  constructor() {
    this.server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => this.#answer(request));
    this.url = `http://127.0.0.1:${this.server.addr.port}`;
  }

  /** Starts a new script and forgets the requests so far. */
  script(...steps) {
    Object.assign(this, { steps, requests: [] });
  }

  get turns() {
    return this.requests.filter(({ isSummary }) => !isSummary);
  }

  /** The first request after the last summary. */
  get afterCompaction() {
    const summary = this.requests.findLastIndex(({ isSummary }) => isSummary);
    if (summary < 0) throw new Error("The host never asked for a summary");
    return this.requests[summary + 1];
  }

  async #answer(request) {
    const { pathname } = new URL(request.url);
    const speak = SPEAKERS[pathname];
    if (request.method !== "POST" || !speak) return new Response("{}", { status: 404 });
    const body = await request.json();
    const strings = stringsIn(body.messages ?? body.input);
    const isSummary = stringsIn(body.messages?.slice(-3)).some((text) => text.includes("create a detailed summary")) ||
      /"request_kind":"compaction"/.test(body.client_metadata?.["x-codex-turn-metadata"]) ||
      this.isSummary(strings);
    const seen = { body, strings, text: strings.join("\n"), isSummary };
    this.requests.push(seen);
    const next = isSummary ? this.summary : this.steps.shift() ?? { text: "ok" };
    const step = typeof next === "function" ? await next(seen) : next;
    if (speak === chatEvents && !body.stream) return Response.json(chatCompletion(step, ++this.#count));
    const events = speak(step, ++this.#count, body).map((event) =>
      `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`
    );
    return new Response(events.join(""), { headers: { "content-type": "text/event-stream" } });
  }
}

export function stringsIn(value) {
  if (typeof value === "string") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(stringsIn) : [];
}

function messageEvents({ text, tool, input, fill }, n, { model }) {
  const usage = { input_tokens: fill ? 990_000 : 100, output_tokens: 1 };
  const [content_block, delta] = tool
    ? [{ type: "tool_use", id: `toolu_${n}`, name: tool, input: {} }, {
      type: "input_json_delta",
      partial_json: JSON.stringify(input),
    }]
    : [{ type: "text", text: "" }, { type: "text_delta", text }];
  return [
    {
      type: "message_start",
      message: { id: `msg_${n}`, type: "message", role: "assistant", model, content: [], stop_reason: null, usage },
    },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: tool ? "tool_use" : "end_turn" }, usage: { output_tokens: 10 } },
    { type: "message_stop" },
  ];
}

function responseEvents({ text, tool, input, namespace, fill }, n) {
  const call = typeof input === "string"
    ? { type: "custom_tool_call", input }
    : { type: "function_call", arguments: JSON.stringify(input) };
  const item = tool
    ? { ...call, call_id: `call_${n}`, name: tool, namespace }
    : { type: "message", role: "assistant", id: `msg_${n}`, content: [{ type: "output_text", text }] };
  const tokens = fill ? 60_000 : 100;
  return [
    { type: "response.created", response: { id: `resp_${n}` } },
    { type: "response.output_item.done", item },
    {
      type: "response.completed",
      response: { id: `resp_${n}`, usage: { input_tokens: tokens, output_tokens: 10, total_tokens: tokens + 10 } },
    },
  ];
}

function chatCompletion({ text, tool, input, tokensUsed }, n) {
  const call = {
    index: 0,
    id: `call_${n}`,
    type: "function",
    function: { name: tool, arguments: JSON.stringify(input) },
  };
  const message = { role: "assistant", content: text ?? null, ...(tool && { tool_calls: [call] }) };
  const tokens = tokensUsed ?? 100;
  return {
    id: `chat_${n}`,
    object: "chat.completion",
    model: "mock",
    choices: [{ index: 0, message, finish_reason: tool ? "tool_calls" : "stop" }],
    usage: { prompt_tokens: tokens, completion_tokens: 10, total_tokens: tokens + 10 },
  };
}

function chatEvents(step, n) {
  const { choices: [{ message, finish_reason }], usage, ...rest } = chatCompletion(step, n);
  const chunk = { ...rest, object: "chat.completion.chunk" };
  return [
    { ...chunk, choices: [{ index: 0, delta: message }] },
    { ...chunk, choices: [{ index: 0, delta: {}, finish_reason }], usage },
  ];
}
