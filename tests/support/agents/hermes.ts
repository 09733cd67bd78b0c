import { parse } from "yaml";
import { join } from "../../../src/platform/path.ts";
import { Agent, matching } from "./agent.ts";

const SPILL_LIMIT = 10_000;

export class HermesAgent extends Agent {
  static hookFile = ".hermes/config.yaml";
  static usersHooks =
    "# Mine\r\nmodel: x\r\nhooks:\r\n  post_llm_call:\r\n  - command: mine # why\r\ntoolsets: [all]\r\n";
  history = [];

  async fire(name, extra, tool_name = null, tool_input = null) {
    const entries = matching(parse(this.lab.read(HermesAgent.hookFile)).hooks[name], tool_name ?? "");
    const payload = { hook_event_name: name, tool_name, tool_input, session_id: this.id, cwd: this.cwd, extra };
    const [output = {}] = await this.run(entries, payload);
    return output;
  }

  async submit(text, extra = {}) {
    const is_first_turn = this.history.length === 0;
    this.history.push({ role: "user", content: text });
    const turn = { user_message: text, conversation_history: this.history, is_first_turn, ...extra };
    const { context = "" } = await this.fire("pre_llm_call", turn);
    this.hear(context.length > SPILL_LIMIT ? context.slice(0, 500) : context);
    return false;
  }

  async beforeTool(name, input) {
    return (await this.fire("pre_tool_call", {}, name, input)).action === "block" ? "deny" : undefined;
  }

  beforeShell = (command) => this.beforeTool("terminal", { command });
  beforeEdit = (path) => this.beforeTool("write_file", { path, content: "x" });

  called(name, input, result) {
    const id = crypto.randomUUID();
    this.history.push(
      { role: "assistant", content: null, tool_calls: [{ id, function: { name, arguments: JSON.stringify(input) } }] },
      { role: "tool", tool_call_id: id, content: JSON.stringify(result) },
    );
  }

  ran(command, output, exit_code = 0) {
    this.called("terminal", { command }, { output, exit_code, error: null });
  }

  edited(path) {
    this.lab.write(join(this.cwd, path), "x");
    this.called("write_file", { path }, { bytes_written: 1 });
  }

  async reply(text) {
    this.history.push({ role: "assistant", content: text });
    await this.fire("post_llm_call", { assistant_response: text, conversation_history: this.history });
  }

  compact() {
    const content = `[CONTEXT COMPACTION — REFERENCE ONLY] Earlier turns.\n${crypto.randomUUID()}`;
    this.history = [this.history[0], { role: "assistant", content }, ...this.history.slice(-1)];
  }
}
