// Drives the real OpenClaw Gateway over its own protocol: its command line takes seconds to start for each turn.
import { join } from "../../../src/platform/path.ts";
import { runProcess } from "../../support/lab.ts";
import { HOSTS_FOLDER } from "./hosts.ts";
import { stringsIn } from "./mock_model.ts";

const NODE = join(HOSTS_FOLDER, "node/bin/node");
const OPENCLAW = join(HOSTS_FOLDER, "openclaw/node_modules/openclaw/openclaw.mjs");
const TOKEN = "dummy-token";
const SUMMARY = ["Decisions", "Open TODOs", "Constraints/Rules", "Pending user asks", "Exact identifiers"]
  .map((heading) => `## ${heading}\nnone`).join("\n");

/** A step is `{ text, fill? }`, `{ tool, input, fill? }` or `{ error }`, or a function from the request to one. */
export class ChatModel {
  requests = [];
  steps = [];
  /** Called as a summary request arrives; what it returns is kept as that request's `witness`. */
  witness = () => undefined;
  #count = 0;

  constructor() {
    this.server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => this.#answer(request));
    this.url = `http://127.0.0.1:${this.server.addr.port}/v1`;
  }

  script(...steps) {
    Object.assign(this, { steps, requests: [] });
  }

  get turns() {
    return this.requests.filter(({ isSummary }) => !isSummary);
  }

  get summaries() {
    return this.requests.filter(({ isSummary }) => isSummary);
  }

  async #answer(request) {
    if (request.method !== "POST") return new Response("{}", { status: 404 });
    const { messages, tools } = await request.json();
    const textOf = (some) => stringsIn(some).join("\n");
    const seen = { messages, text: textOf(messages), system: textOf(messages[0]), isSummary: !tools };
    if (seen.isSummary) seen.witness = this.witness();
    this.requests.push(seen);
    const next = seen.isSummary ? { text: SUMMARY } : this.steps.shift() ?? { text: "ok" };
    const { text, tool, input, fill, error } = typeof next === "function" ? await next(seen) : next;
    if (error) return Response.json({ error: { type: "invalid_request_error", ...error } }, { status: 400 });

    const id = `call${++this.#count}`;
    const call = { index: 0, id, type: "function", function: { name: tool, arguments: JSON.stringify(input) } };
    const tokens = fill ? 195_000 : 1_000;
    const chunks = [
      { choices: [{ index: 0, delta: { role: "assistant", ...(tool ? { tool_calls: [call] } : { content: text }) } }] },
      {
        choices: [{ index: 0, delta: {}, finish_reason: tool ? "tool_calls" : "stop" }],
        usage: { prompt_tokens: tokens, completion_tokens: 5, total_tokens: tokens + 5 },
      },
    ];
    const events = [...chunks.map((chunk) => JSON.stringify({ id, ...chunk })), "[DONE]"];
    return new Response(events.map((data) => `data: ${data}\n\n`).join(""), {
      headers: { "content-type": "text/event-stream" },
    });
  }
}

// Below the range that the system hands out, so that no other test gets it while the Gateway is down.
function freePort() {
  for (let port = 20_000 + Deno.pid % 10_000;; port++) {
    try {
      Deno.listen({ hostname: "127.0.0.1", port }).close();
      return port;
    } catch (error) {
      if (!(error instanceof Deno.errors.AddrInUse)) throw error;
    }
  }
}

export class Gateway {
  config = ".openclaw/openclaw.json";
  #waiting = new Map();

  constructor(lab, model) {
    this.port = freePort();
    this.lab = lab;
    this.env = {
      ...lab.env,
      PATH: `${join(NODE, "..")}:${lab.env.PATH}`,
      TMPDIR: join(lab.root, "tmp"),
      OPENCLAW_NO_AUTO_UPDATE: "1",
      OPENCLAW_DISABLE_BONJOUR: "1",
      OPENCLAW_SKIP_CHANNELS: "1",
      OPENCLAW_NO_RESPAWN: "1",
      DO_NOT_TRACK: "1",
    };
    Deno.mkdirSync(this.env.TMPDIR);
    lab.write(
      this.config,
      `// Written by hand, in JSON5.
{
  update: { checkOnStart: false },
  telemetry: { enabled: false },
  logging: { file: ${JSON.stringify(lab.path("openclaw.log"))} },
  gateway: { mode: 'local', bind: 'loopback', port: ${this.port}, auth: { mode: 'token', token: '${TOKEN}' } },
  models: { providers: { mock: {
    baseUrl: '${model.url}', apiKey: 'dummy', api: 'openai-completions',
    models: [{ id: 'm', name: 'm', contextWindow: 200000, maxTokens: 4096 }],
  } } },
  agents: { defaults: {
    model: { primary: 'mock/m' }, workspace: ${JSON.stringify(lab.project)}, skipBootstrap: true,
    heartbeat: { every: '0m' },
    compaction: { keepRecentTokens: 200, memoryFlush: { enabled: false } },
  } },
}
`,
    );
  }

  async start() {
    const args = [OPENCLAW, "gateway", "run"];
    const pipes = { stdin: "null", stdout: "null", stderr: "piped" };
    this.child = new Deno.Command(NODE, { args, cwd: this.lab.home, env: this.env, clearEnv: true, ...pipes }).spawn();
    let ended;
    this.ended = this.child.output().then(({ stderr }) => ended = new TextDecoder().decode(stderr));
    const isReady = () => fetch(`http://127.0.0.1:${this.port}/readyz`).then(({ ok }) => ok, () => false);
    while (!await isReady()) {
      if (ended !== undefined) throw new Error(`The Gateway ended early:\n${ended}`);
      await new Promise((done) => setTimeout(done, 250));
    }
    await this.#connect();
  }

  /** As a crash would. */
  async stop() {
    this.socket?.close();
    try {
      this.child?.kill("SIGKILL");
    } catch { /* It has ended by itself. */ }
    await this.ended;
  }

  /** Runs OpenClaw's command line. */
  command(...args) {
    return runProcess([NODE, OPENCLAW, ...args], { cwd: this.lab.home, env: this.env });
  }

  /** Resolves when the run has ended, well or not. */
  say(session, message) {
    return this.#request("agent", {
      sessionKey: `agent:main:${session}`,
      message,
      idempotencyKey: crypto.randomUUID(),
    });
  }

  compact(session) {
    return this.call("sessions.compact", { key: `agent:main:${session}` });
  }

  async call(method, params) {
    const { ok, payload, error } = await this.#request(method, params);
    if (!ok) throw new Error(`${method} failed: ${JSON.stringify(error)}`);
    return payload;
  }

  #request(method, params) {
    const id = crypto.randomUUID();
    this.socket.send(JSON.stringify({ type: "req", id, method, params }));
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  async #connect() {
    const waiting = this.#waiting = new Map();
    this.socket = new WebSocket(`ws://127.0.0.1:${this.port}`);
    await new Promise((challenged, failed) => {
      this.socket.onmessage = ({ data }) => {
        const frame = JSON.parse(data);
        if (frame.event === "connect.challenge") challenged();
        if (frame.type === "res" && frame.payload?.status !== "accepted") waiting.get(frame.id)?.resolve(frame);
      };
      this.socket.onclose = ({ reason }) => {
        const error = new Error(`The Gateway hung up: ${reason}`);
        failed(error);
        for (const { reject } of waiting.values()) reject(error);
      };
    });
    await this.call("connect", {
      minProtocol: 3,
      maxProtocol: 4,
      client: { id: "gateway-client", mode: "backend", version: "1", platform: Deno.build.os },
      role: "operator",
      scopes: ["operator.admin", "operator.read", "operator.write"],
      auth: { token: TOKEN },
    });
  }
}
