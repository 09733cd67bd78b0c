// Loads the installed plugin with a stand-in for OpenClaw's `api`, and plays its events in the real host's order.
import { fixture } from "./lab.ts";

export const PLUGIN_FOLDER = ".openclaw/extensions/rouse";

export function capture(name) {
  return JSON.parse(Deno.readTextFileSync(fixture("hosts", "openclaw", `${name}.json`)));
}

export class FakeGateway {
  /** What the plugin has logged. */
  log = [];
  /** The session store, by session key. */
  store = new Map();
  #handlers = new Map();

  constructor(lab) {
    this.lab = lab;
  }

  /** Starts, or restarts: the plugin forgets all, the store stays. */
  async start() {
    const { lab } = this;
    // The plugin's children inherit this process's environment, so a wrapper gives them the lab's.
    const entry = lab.read(`${PLUGIN_FOLDER}/index.js`);
    const settings = JSON.parse(/const settings = (\{[^]*?\n\});/.exec(entry)[1]);
    const program = settings.command[0] === lab.binary ? lab.hookCommand : [settings.command[0]];
    const cleared = ["/usr/bin/env", "-i", ...Object.entries(lab.env).map((pair) => pair.join("="))];
    const command = [...cleared, ...program, ...settings.command.slice(1)];
    // Test files may share a process, but not a global object.
    globalThis[Symbol.for("rouse.conversations.1")]?.clear();
    const { register } = await import(`file://${lab.path(`${PLUGIN_FOLDER}/register.js`)}`);
    const listen = (name, handler) => this.#handlers.set(name, handler);
    register({
      on: listen,
      registerHook: listen,
      logger: { info: (line) => this.log.push(line), warn: (line) => this.log.push(line) },
      runtime: { agent: { session: { getSessionEntry: ({ sessionKey }) => this.store.get(sessionKey) } } },
    }, { ...settings, command, ...this.settings });
    return this;
  }

  emit(name, event, context) {
    return this.#handlers.get(name)?.(event, context);
  }

  session(name = "main", workspaceDir = this.lab.project) {
    return new FakeSession(this, `agent:main:${name}`, workspaceDir);
  }
}

class FakeSession {
  history = [];

  constructor(gateway, sessionKey, workspaceDir) {
    Object.assign(this, { gateway, sessionKey, workspaceDir });
    gateway.store.set(sessionKey, { sessionId: crypto.randomUUID(), sessionStartedAt: 1 });
  }

  write(message) {
    this.history.push(message);
    return this.gateway.emit("before_message_write", { message }, { sessionKey: this.sessionKey });
  }

  /** Returns `{ context, lasting, refusal }`: all that reaches the model, its system part, and why the run is blocked. */
  async prompt(prompt, { trigger = "user", provenance, senderIsOwner = true } = {}) {
    const { gateway, sessionKey, workspaceDir } = this;
    const [messages, runId] = [[...this.history], crypto.randomUUID()];
    this.write({
      role: "user",
      content: prompt,
      idempotencyKey: `${runId}:user`,
      provenance,
      __openclaw: { senderIsOwner },
    });
    const context = {
      ...capture("before_prompt_build").ctx,
      runId,
      sessionKey,
      workspaceDir,
      trigger,
      inputProvenance: provenance,
    };
    const built = await gateway.emit("before_prompt_build", { prompt, messages }, context);
    const gate = await gateway.emit("before_agent_run", { prompt, messages }, context);
    const lasting = built?.appendSystemContext ?? "";
    return { context: lasting + (built?.prependContext ?? ""), lasting, refusal: gate?.message };
  }

  /** Only asks the plugin, and returns why it blocks. `result` is written as if the tool had run. */
  async tool(toolName, params, result) {
    const id = crypto.randomUUID();
    const call = { type: "toolCall", id, name: toolName, arguments: params };
    this.write({ role: "assistant", content: [call], stopReason: "toolUse" });
    const verdict = await this.gateway.emit("before_tool_call", { toolName, params }, { sessionKey: this.sessionKey });
    if (result) this.write({ role: "toolResult", toolCallId: id, toolName, ...result });
    return verdict?.block ? verdict.blockReason : undefined;
  }

  async reply(text, stopReason = "stop") {
    this.write({ role: "assistant", content: [{ type: "text", text }], stopReason });
    await this.gateway.emit("agent_end", { messages: this.history, success: true }, { sessionKey: this.sessionKey });
  }

  async compact() {
    const context = { sessionKey: this.sessionKey };
    await this.gateway.emit("before_compaction", capture("before_compaction").event, context);
    this.history = capture("before_prompt_build.after-compaction").event.messages;
    await this.gateway.emit("after_compaction", capture("after_compaction").event, context);
  }

  /** `/new`, or with no command the expiry of the session. From a chat, the command's hook comes last. */
  async reset(command = "new", { fromChat = false } = {}) {
    const { gateway, sessionKey, workspaceDir } = this;
    const previousSessionEntry = { ...gateway.store.get(sessionKey) };
    const runHook = () => {
      const { event } = capture(`command-${command}`);
      const context = { ...event.context, workspaceDir, previousSessionEntry };
      return gateway.emit(`command:${command}`, { ...event, sessionKey, context });
    };
    if (command && !fromChat) await runHook();
    gateway.store.get(sessionKey).sessionStartedAt++;
    this.history = [];
    await gateway.emit("session_end", { sessionKey, reason: command ?? "daily" }, { sessionKey });
    if (!fromChat) return;
    await runHook();
    gateway.emit("before_message_write", { message: { role: "user", content: `/${command}` } }, { sessionKey });
  }

  /** The subagent, with its task given. */
  async spawn(task) {
    const child = this.gateway.session(`subagent:${crypto.randomUUID()}`, this.workspaceDir);
    const context = { requesterSessionKey: this.sessionKey };
    await this.gateway.emit("subagent_spawned", { childSessionKey: child.sessionKey }, context);
    const wrapped = `[Subagent Context] You are running as a subagent.\n\n[Subagent Task]\n\n${task}\n\n` +
      "Begin. Execute the assigned task to completion.";
    child.opening = await child.prompt(wrapped, { senderIsOwner: false });
    return child;
  }
}
