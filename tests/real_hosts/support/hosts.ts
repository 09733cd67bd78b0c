// Drives the real Claude Code and Codex, with a cleared environment and the lab's home, against the mock model.
import { assertEquals } from "@std/assert";
import { join } from "../../../src/platform/path.ts";
import { labTest, ROOT, runProcess } from "../../support/lab.ts";
import { MockModel } from "./mock_model.ts";

export const HOSTS_FOLDER = join(ROOT, ".tools", "hosts");

export const PLATFORM = `${Deno.build.os}-${Deno.build.arch === "x86_64" ? "x64" : "arm64"}`;
const triple = `${Deno.build.arch}-${Deno.build.os === "linux" ? "unknown-linux-musl" : "apple-darwin"}`;
const CLAUDE = join(HOSTS_FOLDER, `claude-code/node_modules/@anthropic-ai/claude-code-${PLATFORM}/claude`);
const CODEX = join(HOSTS_FOLDER, `codex/node_modules/@openai/codex-${PLATFORM}/vendor/${triple}/bin/codex`);

/** Whether the slow cases run too. CI has no time for them. */
export const RUNS_ALL = Boolean(Deno.env.get("ROUSE_ALL_HOST_TESTS"));

/** The body gets `{ lab, model, claude, codex }`; both hosts are also under their Rouse names in `hosts`. */
export function realHostTest(name, body) {
  labTest(name, async (lab) => {
    const model = new MockModel();
    lab.env.TMPDIR = join(lab.root, "tmp");
    Deno.mkdirSync(lab.env.TMPDIR);
    const [claude, codex] = [new ClaudeCode(lab, model), new Codex(lab, model)];
    try {
      await body({ lab, model, claude, codex, hosts: { "claude-code": claude, codex } });
    } finally {
      await model.server.shutdown();
    }
  });
}

export class RealHost {
  async run(args) {
    const done = await runProcess(args, { cwd: this.cwd ?? this.lab.project, env: this.env });
    if (!this.mayFail) assertEquals(done.code, 0, done.stdout + done.stderr);
    return done;
  }

  /** Talks to the host in JSON lines. `until` reads up to the first line that passes a test. */
  converse([program, ...args]) {
    const options = {
      args,
      cwd: this.lab.project,
      env: this.env,
      clearEnv: true,
      stdin: "piped",
      stdout: "piped",
      stderr: "null",
    };
    const child = new Deno.Command(program, options).spawn();
    const writer = child.stdin.getWriter();
    const reader = child.stdout.pipeThrough(new TextDecoderStream()).getReader();
    let buffered = "";
    return {
      child,
      send: (message) => writer.write(new TextEncoder().encode(`${JSON.stringify(message)}\n`)),
      async until(isWanted) {
        for (;;) {
          while (!buffered.includes("\n")) {
            const { value } = await reader.read();
            if (value === undefined) throw new Error("The host ended early");
            buffered += value;
          }
          const line = buffered.slice(0, buffered.indexOf("\n"));
          buffered = buffered.slice(line.length + 1);
          if (isWanted(JSON.parse(line))) return JSON.parse(line);
        }
      },
      async close() {
        await writer.close();
        await child.status;
      },
    };
  }
}

class ClaudeCode extends RealHost {
  program = CLAUDE;

  constructor(lab, model) {
    super();
    this.lab = lab;
    this.env = {
      ...lab.env,
      SHELL: "/bin/bash",
      ANTHROPIC_BASE_URL: model.url,
      ANTHROPIC_API_KEY: "dummy",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
      DISABLE_TELEMETRY: "1",
      ENABLE_TOOL_SEARCH: "false",
    };
  }

  prompt(text, ...flags) {
    return this.run([CLAUDE, "-p", text, ...flags, "--allowedTools", "Bash,Edit,Write,Agent"]);
  }

  /** Several prompts in one process, `/clear` and `/compact` included. */
  session() {
    const streaming = ["--input-format", "stream-json", "--output-format", "stream-json", "--verbose"];
    const line = this.converse([CLAUDE, "-p", ...streaming, "--allowedTools", "Bash,Edit,Write,Agent"]);
    const prompt = async (content) => {
      await line.send({ type: "user", message: { role: "user", content } });
      return await line.until(({ type }) => type === "result");
    };
    return { ...line, prompt };
  }

  shell(command) {
    return { tool: "Bash", input: { command } };
  }

  create(path, content) {
    return { tool: "Write", input: { file_path: join(this.lab.project, path), content } };
  }
}

class Codex extends RealHost {
  program = CODEX;

  constructor(lab, model) {
    super();
    Object.assign(this, { lab, model, env: { ...lab.env, MOCK_KEY: "dummy" } });
    this.configure();
  }

  /** `model: null` takes the default model, which works in code mode. */
  configure({ model = "gpt-5.5", sandbox = "workspace-write", extra = "" } = {}) {
    const provider =
      `{ name = "mock", base_url = "${this.model.url}/v1", wire_api = "responses", env_key = "MOCK_KEY" }`;
    this.lab.write(
      ".codex/config.toml",
      `${model ? `model = "${model}"` : ""}
model_provider = "mock"
approval_policy = "never"
sandbox_mode = "${sandbox}"
check_for_update_on_startup = false
model_auto_compact_token_limit = 50000
analytics = { enabled = false }
model_providers.mock = ${provider}
${extra}
`,
    );
  }

  prompt(text, ...flags) {
    return this.run([CODEX, "exec", "--dangerously-bypass-hook-trust", ...flags, text]);
  }

  /** A client of `codex app-server`, where hooks need stored trust. */
  async appServer() {
    const line = this.converse([CODEX, "app-server"]);
    let lastId = 0;
    const call = async (method, params) => {
      const id = ++lastId;
      await line.send({ id, method, params });
      return (await line.until((message) => message.id === id)).result;
    };
    await call("initialize", { clientInfo: { name: "test", version: "1" }, capabilities: { experimentalApi: true } });
    await line.send({ method: "initialized" });
    return { ...line, call };
  }

  async listHooks() {
    const server = await this.appServer();
    const { data } = await server.call("hooks/list", { cwds: [this.lab.project] });
    await server.close();
    return data[0].hooks;
  }

  /** Does in the lab's home what the user does on the review screen. */
  async trustHooks() {
    const tables = (await this.listHooks()).map(({ key, currentHash }) =>
      `[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`
    );
    this.lab.write(".codex/config.toml", `${this.lab.read(".codex/config.toml")}\n${tables.join("\n")}`);
  }

  shell(cmd) {
    return { tool: "exec_command", input: { cmd } };
  }

  create(path, content) {
    return { tool: "apply_patch", input: `*** Begin Patch\n*** Add File: ${path}\n+${content}\n*** End Patch\n` };
  }
}
