import { join } from "../../../src/platform/path.ts";
import { Agent, matching } from "./agent.ts";

export class CursorAgent extends Agent {
  static hookFile = ".cursor/hooks.json";
  static usersHooks =
    '{\n    "hooks": {\n        "preCompact": [{ "command": "mine" }],\n        "preToolUse": []\n    }\n}\n';
  hasShell = true;

  payload(name, fields) {
    const common = { conversation_id: this.id, cursor_version: "3.0.0", workspace_roots: [this.cwd] };
    return { ...common, transcript_path: null, hook_event_name: name, ...fields };
  }

  async fire(name, fields = {}) {
    const entries = matching(this.lab.json(CursorAgent.hookFile).hooks[name], fields.tool_name);
    const [output = {}] = await this.run(entries, this.payload(name, fields), this.lab.path(".cursor"));
    if (name === "sessionStart" || name === "postToolUse") this.hear(output.additional_context);
    return output;
  }

  async submit(prompt) {
    this.started ??= await this.fire("sessionStart", { session_id: this.id });
    return (await this.fire("beforeSubmitPrompt", { prompt })).continue === false;
  }

  async beforeShell(command) {
    return (await this.fire("beforeShellExecution", { command, cwd: this.cwd })).permission;
  }

  async beforeEdit(path) {
    const tool_input = { file_path: join(this.cwd, path) };
    return (await this.fire("preToolUse", { tool_name: "Write", tool_input })).permission;
  }

  ran(command, stdout, exitCode = 0) {
    const tool_output = JSON.stringify({ exitCode, stdout });
    return this.fire("postToolUse", { tool_name: "Shell", tool_input: { command }, tool_output });
  }

  edited(path) {
    const tool_input = { file_path: this.lab.write(join(this.cwd, path), "x") };
    return this.fire("postToolUse", { tool_name: "Write", tool_input });
  }

  reply = (text) => this.fire("afterAgentResponse", { text });
  compact = () => this.fire("preCompact", { trigger: "auto" });
}
