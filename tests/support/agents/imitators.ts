// Hosts that use Claude Code's hook protocol, or whose plugin does. The plugins themselves run on the real hosts.
import { join } from "../../../src/platform/path.ts";
import { posixCommand } from "../../../src/platform/quote.ts";
import { Agent, matching } from "./agent.ts";

/** A subclass has `entries(event, tool)`, `tools`, and a method for each thing that the host records. */
export class Imitator extends Agent {
  hasShell = true;

  async fire(name, fields = {}) {
    const common = { hook_event_name: name, session_id: this.id, cwd: this.cwd, transcript_path: this.transcript };
    const [output = {}] = await this.run(this.entries(name, fields.tool_name), {
      ...common,
      ...this.extra(),
      ...fields,
    });
    this.hear(output.hookSpecificOutput?.additionalContext);
    return output.hookSpecificOutput?.permissionDecision ?? (output.decision && "deny");
  }

  extra = () => ({});

  async submit(prompt) {
    if (!this.started) await this.fire("SessionStart", { source: "startup" });
    this.started = true;
    const refused = await this.fire("UserPromptSubmit", { prompt });
    if (!refused) this.said?.("user", prompt);
    return refused;
  }

  beforeShell = (command) => this.fire("PreToolUse", { tool_name: this.tools.shell, tool_input: { command } });
  beforeEdit = (path) => this.fire("PreToolUse", { tool_name: this.tools.edit, tool_input: this.pathInput(path) });
  pathInput = (path) => ({ [this.tools.path]: join(this.cwd, path) });

  edited(path) {
    this.lab.write(join(this.cwd, path), "x");
    return this.used(this.tools.edit, this.pathInput(path), "Written.", 0);
  }

  ran = (command, output, code = 0) => this.used(this.tools.shell, { command }, output, code);

  reply(text) {
    this.said?.("assistant", text);
    return this.fire("Stop", { last_assistant_message: text });
  }

  async compact() {
    await this.fire("PreCompact", { trigger: "auto" });
    await this.fire("SessionStart", { source: "compact" });
  }
}

export class QwenAgent extends Imitator {
  static hookFile = ".qwen/settings.json";
  static usersHooks =
    '{\n  // mine\n  "hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "mine" }] }] }\n}\n';
  tools = { shell: "run_shell_command", edit: "write_file", path: "file_path" };
  transcript = this.lab.path(`.qwen/projects/project/chats/${this.id}.jsonl`);
  entries = (name, tool) => matching(this.lab.json(QwenAgent.hookFile).hooks[name], tool);

  #add(type, part) {
    const timestamp = new Date().toISOString();
    this.append({ sessionId: this.id, timestamp, type, cwd: this.cwd, message: { parts: [part] } });
  }

  said = (role, text) => this.#add(role, { text });

  used(name, args, text, code) {
    const output = `Command: x\nDirectory: (root)\nOutput: ${text}\nError: (none)\nExit Code: ${code}\nSignal: (none)`;
    this.#add("assistant", { functionCall: { id: "1", name, args } });
    this.#add("tool_result", { functionResponse: { id: "1", name, response: code ? { error: output } : { output } } });
  }
}

class PluginAgent extends Imitator {
  entries(name, tool) {
    const { command, seconds, tools } = JSON.parse(/^const settings = (.*);$/m.exec(this.lab.read(this.pluginFile))[1]);
    return name in seconds && (!tool || tools.includes(tool)) ? [{ command: posixCommand(command) }] : [];
  }
}

export class PiAgent extends PluginAgent {
  pluginFile = ".pi/agent/extensions/rouse.js";
  tools = { shell: "bash", edit: "write", path: "path" };
  transcript = this.lab.path(`.pi/agent/sessions/--project--/2026-01-01T00-00-00-000Z_${this.id}.jsonl`);

  #add(message) {
    const timestamp = new Date().toISOString();
    if (!this.lab.exists(this.transcript)) this.append({ type: "session", id: this.id, timestamp, cwd: this.cwd });
    this.append({ type: "message", timestamp, message });
  }

  said = (role, text) => this.#add({ role, content: [{ type: "text", text }] });

  used(name, input, output, code) {
    const text = code ? `${output}\n\nCommand exited with code ${code}` : output;
    this.#add({ role: "assistant", content: [{ type: "toolCall", id: "1", name, arguments: input }] });
    this.#add({ role: "toolResult", toolCallId: "1", content: [{ type: "text", text }], isError: code > 0 });
  }
}

export class OpenCodeAgent extends PluginAgent {
  pluginFile = ".config/opencode/plugins/rouse.js";
  tools = { shell: "bash", edit: "write", path: "filePath" };
  #steps = [];
  extra = () => ({ steps: this.#steps.splice(0) });
  said = (role, text) => role === "assistant" && this.#steps.push({ type: "reply", text });
  used = (tool, input, text, exit) => this.#steps.push({ tool, input, text, exit });
}

export class DevinAgent extends Imitator {
  static hookFile = ".config/devin/config.json";
  static usersHooks =
    '{ "version": 1, "hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "mine" }] }] } }';
  tools = { shell: "exec", edit: "write", path: "file_path" };
  entries = (name, tool) => matching(this.lab.json(DevinAgent.hookFile).hooks[name], tool);
  extra = () => ({ cwd: undefined });
  compact = () => this.fire("PostCompaction", { summary: null });

  used(tool_name, tool_input, text, code) {
    const tool_response = { success: true, output: `${text}\nExit code: ${code}`, error: null };
    return this.fire("PostToolUse", { tool_name, tool_input, tool_response });
  }
}
