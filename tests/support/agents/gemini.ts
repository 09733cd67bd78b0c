import { parse } from "jsonc-parser";
import { join } from "../../../src/platform/path.ts";
import { Agent, matching } from "./agent.ts";

const SUMMARY_REPLY = "Got it. Thanks for the additional context!";

export class GeminiAgent extends Agent {
  static hookFile = ".gemini/settings.json";
  static usersHooks = '// Mine\r\n{\r\n  "hooks": { "AfterAgent": [{ "hooks": [{ "command": "mine" }] }] }\r\n}\r\n';
  hasShell = true;
  transcript = this.lab.path(`.gemini/tmp/project/chats/session-2026-12-25T10-00-${this.id.slice(0, 8)}.jsonl`);
  messages = [];
  /** What was added to the last model request, which the host does not keep. */
  added = "";

  async fire(name, fields) {
    const entries = matching(parse(this.lab.read(GeminiAgent.hookFile)).hooks[name], fields.tool_name);
    const common = { session_id: this.id, transcript_path: this.transcript, cwd: this.cwd, timestamp: new Date() };
    const [output = {}] = await this.run(entries, { ...common, hook_event_name: name, ...fields });
    return output;
  }

  record(type, content, fields) {
    const timestamp = new Date();
    this.append({ id: crypto.randomUUID(), timestamp, type, content, ...fields }, { $set: { lastUpdated: timestamp } });
  }

  async request() {
    const { hookSpecificOutput } = await this.fire("BeforeModel", { llm_request: { messages: this.messages } });
    this.sent = hookSpecificOutput?.llm_request.messages ?? this.messages;
    const added = this.sent[0].content.slice(this.messages[0].content.length);
    if (added !== this.added) this.hear(added);
    this.added = added;
  }

  async submit(prompt) {
    if (!this.lab.exists(this.transcript)) {
      this.lab.write(".gemini/tmp/project/.project_root", this.cwd);
      this.append({ sessionId: this.id, projectHash: "0", startTime: new Date(), kind: "main" });
      await this.fire("SessionStart", { source: "startup" });
    }
    const { decision, hookSpecificOutput } = await this.fire("BeforeAgent", { prompt });
    if (decision === "deny") return true;
    const context = hookSpecificOutput?.additionalContext;
    this.hear(context);
    const parts = [prompt, ...(context ? [`<hook_context>${context.replaceAll("<", "&lt;")}</hook_context>`] : [])];
    this.record("user", parts.map((text) => ({ text })));
    this.messages.push({ role: "user", content: parts.join("") });
    await this.request();
    return false;
  }

  async beforeTool(tool_name, tool_input) {
    return (await this.fire("BeforeTool", { tool_name, tool_input })).decision;
  }

  beforeShell = (command) => this.beforeTool("run_shell_command", { command });
  beforeEdit = (file_path) => this.beforeTool("write_file", { file_path, content: "x" });

  called(name, args, output) {
    const result = [{ functionResponse: { response: { output } } }];
    this.record("gemini", "", {
      model: "m",
      toolCalls: [{ id: crypto.randomUUID(), name, args, status: "success", result }],
    });
  }

  ran(command, output, code) {
    this.called("run_shell_command", { command }, `Output: ${output}${code ? `\nExit Code: ${code}` : ""}`);
  }

  edited(path) {
    this.called("write_file", { file_path: this.lab.write(join(this.cwd, path), "x") }, "Written.");
  }

  async reply(text) {
    this.record("gemini", text, { model: "m" });
    this.messages.push({ role: "model", content: text });
    await this.fire("AfterAgent", { prompt_response: text });
  }

  compact() {
    const summary = `<state_snapshot>${crypto.randomUUID()}</state_snapshot>`;
    this.messages = [
      { role: "user", content: summary },
      { role: "model", content: SUMMARY_REPLY },
      ...this.messages.slice(-2),
    ];
    const copies = this.messages.map(({ role, content: text }) => (
      { id: crypto.randomUUID(), type: role === "user" ? role : "gemini", content: [{ text }] }
    ));
    this.append({ $set: { sessionId: this.id } }, ...copies, { $patch: { removeIds: [] } });
    return this.request();
  }
}
