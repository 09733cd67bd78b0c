// Drives the real hosts that speak Chat Completions, with a cleared environment and the lab's home.
import { assertEquals } from "@std/assert";
import { join } from "../../../src/platform/path.ts";
import { runProcess } from "../../support/lab.ts";
import { HOSTS_FOLDER, PLATFORM } from "./hosts.ts";

const NODE = join(HOSTS_FOLDER, "node/bin/node");
const CONTEXT_WINDOW = 128_000;
const inPackage = (host, path) => join(HOSTS_FOLDER, host, "node_modules", path);

/** Each prepares the lab's home, and says how to call the host and its tools, and how it asks for a summary. */
export const CHAT_HOSTS = {
  "qwen-code"(lab, url) {
    const settings = {
      security: { auth: { selectedType: "openai" } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false },
      memory: { enableManagedAutoMemory: false },
      model: { generationConfig: { contextWindowSize: CONTEXT_WINDOW } },
    };
    lab.write(".qwen/settings.json", JSON.stringify(settings, null, 2));
    return {
      argv: [NODE, inPackage("qwen-code", "@qwen-code/qwen-code/cli.js"), "--yolo"],
      env: { OPENAI_BASE_URL: url, OPENAI_API_KEY: "dummy", OPENAI_MODEL: "mock", QWEN_CODE_NO_RELAUNCH: "true" },
      promptFlag: ["-p"],
      fullAt: 100_000,
      // Its request follows the compaction at once, and SessionStart is not waited for.
      requestsLate: 1,
      asksForSummary: /^You are the component that summarizes/,
      shell: (command) => ({ tool: "run_shell_command", input: { command } }),
      create: (path, content) => ({ tool: "write_file", input: { file_path: join(lab.project, path), content } }),
    };
  },

  "pi"(lab, url) {
    const models = [{ id: "mock", contextWindow: CONTEXT_WINDOW }];
    const mock = { baseUrl: url, api: "openai-completions", apiKey: "dummy", models };
    lab.write(".pi/agent/models.json", JSON.stringify({ providers: { mock } }));
    lab.write(".pi/agent/settings.json", JSON.stringify({ compaction: { keepRecentTokens: 10 } }));
    return {
      argv: [NODE, inPackage("pi", "@earendil-works/pi-coding-agent/dist/bundle/cli.js"), "--model", "mock/mock"],
      env: { PI_OFFLINE: "1" },
      promptFlag: ["-p"],
      fullAt: 120_000,
      asksForSummary: /^You are a context summarization assistant/,
      shell: (command) => ({ tool: "bash", input: { command } }),
      create: (path, content) => ({ tool: "write", input: { path, content } }),
    };
  },

  "copilot-cli"(lab, url) {
    return {
      argv: [inPackage("copilot-cli", `@github/copilot-${PLATFORM}/copilot`), "--allow-all"],
      env: {
        COPILOT_PROVIDER_BASE_URL: url,
        COPILOT_MODEL: "mock",
        COPILOT_OFFLINE: "true",
        COPILOT_PROVIDER_MAX_PROMPT_TOKENS: String(CONTEXT_WINDOW),
      },
      promptFlag: ["-p"],
      fullAt: 105_000,
      // It writes its transcript twice a second, and no real model answers faster.
      thinkingMs: 1_000,
      asksForSummary: /detailed summary of the conversation/,
      shell: (command) => ({ tool: "bash", input: { command, description: "Run it" } }),
      create: (path, file_text) => ({ tool: "create", input: { path: join(lab.project, path), file_text } }),
    };
  },

  "opencode"(lab, url) {
    const models = { mock: { limit: { context: CONTEXT_WINDOW, output: 16_000 } } };
    const provider = { mock: { npm: "@ai-sdk/openai-compatible", options: { baseURL: url }, models } };
    const settings = { provider, model: "mock/mock", snapshot: false, agent: { title: { disable: true } } };
    return {
      argv: [inPackage("opencode", `opencode-${PLATFORM}/bin/opencode`), "run"],
      env: {
        PWD: lab.project,
        OPENCODE_CONFIG_CONTENT: JSON.stringify(settings),
        OPENCODE_DISABLE_MODELS_FETCH: "1",
        OPENCODE_DISABLE_AUTOUPDATE: "1",
        OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
        // It installs its plugin types from npm at each start, and waits for that.
        npm_config_offline: "true",
      },
      promptFlag: [],
      fullAt: 120_000,
      asksForSummary: /context summarization/,
      shell: (command) => ({ tool: "bash", input: { command, description: "Run it" } }),
      create: (path, content) => ({ tool: "write", input: { filePath: join(lab.project, path), content } }),
    };
  },
};

export function chatHost(name, lab, model) {
  const { argv, env, promptFlag, asksForSummary, ...tools } = CHAT_HOSTS[name](lab, `${model.url}/v1`);
  model.isSummary = (strings) => strings.some((text) => asksForSummary.test(text));
  model.summary = { text: "<state_snapshot>Work is under way.</state_snapshot>", tokensUsed: 90_000 };
  async function prompt(text, ...flags) {
    const options = { cwd: lab.project, env: { ...lab.env, ...env } };
    const done = await runProcess([...argv, ...flags, ...promptFlag, text], options);
    assertEquals(done.code, 0, done.stdout + done.stderr);
    return done;
  }
  return { ...tools, argv, env: { ...lab.env, ...env }, prompt, resume: (text) => prompt(text, "--continue") };
}
