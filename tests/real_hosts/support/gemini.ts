// Drives the real Gemini CLI, with a cleared environment and the lab's home, against a scripted model on loopback.
import { assertEquals } from "@std/assert";
import { join } from "../../../src/platform/path.ts";
import { labTest, runProcess } from "../../support/lab.ts";
import { HOSTS_FOLDER } from "./hosts.ts";
import { stringsIn } from "./mock_model.ts";

const NODE = join(HOSTS_FOLDER, "node/bin/node");
const GEMINI = join(HOSTS_FOLDER, "gemini-cli/node_modules/@google/gemini-cli/bundle/gemini.js");
const SETTINGS = {
  security: { auth: { selectedType: "gemini-api-key" } },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
};

export function geminiTest(name, body) {
  labTest(`gemini-cli: ${name}`, async (lab) => {
    const gemini = new Gemini(lab);
    try {
      await body(lab, gemini);
    } finally {
      await gemini.server.shutdown();
    }
  });
}

export const shell = (command) => ({ tool: "run_shell_command", args: { command } });
export const create = (file_path, content) => ({ tool: "write_file", args: { file_path, content } });

class Gemini {
  /** Of the last run: `{ contents, text, isSummary }`. */
  requests = [];
  summary = "<state_snapshot>Work is under way.</state_snapshot>";
  #steps = [];

  constructor(lab) {
    this.lab = lab;
    this.server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => this.#answer(request));
    lab.write(".gemini/settings.json", JSON.stringify(SETTINGS, null, 2));
    lab.write(".gemini/trustedFolders.json", JSON.stringify({ [lab.project]: "TRUST_FOLDER" }));
    this.env = {
      ...lab.env,
      TMPDIR: join(lab.root, "tmp"),
      GEMINI_API_KEY: "dummy",
      GOOGLE_GEMINI_BASE_URL: `http://127.0.0.1:${this.server.addr.port}`,
      GEMINI_CLI_NO_RELAUNCH: "true",
    };
    Deno.mkdirSync(this.env.TMPDIR);
  }

  /** A step is `{ text }` or `{ tool, args }`, or a function that returns one. `fill: true` reports a full context. */
  async prompt(text, steps = [], ...flags) {
    this.requests = [];
    this.#steps = [...steps];
    const argv = [NODE, GEMINI, "-m", "gemini-2.5-pro", "--yolo", ...flags, "-p", text];
    const done = await runProcess(argv, { cwd: this.lab.project, env: this.env });
    assertEquals(done.code, 0, done.stdout + done.stderr);
    return done;
  }

  resume(text, steps) {
    return this.prompt(text, steps, "--resume", "latest");
  }

  /** The requests that follow the last summary. */
  get afterCompression() {
    const summary = this.requests.findLastIndex(({ isSummary }) => isSummary);
    if (summary < 0) throw new Error("The host never asked for a summary");
    return this.requests.slice(summary + 1);
  }

  async #answer(request) {
    const method = new URL(request.url).pathname.split(":")[1];
    if (method !== "generateContent" && method !== "streamGenerateContent") return new Response("{}", { status: 404 });
    const { contents } = await request.json();
    const isSummary = method === "generateContent";
    this.requests.push({ contents, text: stringsIn(contents).join("\n"), isSummary });
    const next = isSummary ? { text: this.summary } : this.#steps.shift() ?? { text: "ok" };
    const { text, tool, args, fill } = typeof next === "function" ? next() : next;
    const promptTokenCount = fill ? 900_000 : 1_000;
    const parts = [tool ? { functionCall: { name: tool, args } } : { text }];
    const body = {
      candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }],
      usageMetadata: { promptTokenCount, candidatesTokenCount: 5, totalTokenCount: promptTokenCount + 5 },
    };
    const headers = { "content-type": "text/event-stream" };
    return isSummary ? Response.json(body) : new Response(`data: ${JSON.stringify(body)}\n\n`, { headers });
  }
}
