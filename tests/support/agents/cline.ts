import { join } from "../../../src/platform/path.ts";
import { posixCommand } from "../../../src/platform/quote.ts";
import { Agent } from "./agent.ts";

export class ClineAgent extends Agent {
  static hidesCompactions = true;
  hasShell = true;

  async fire(hookName, details) {
    const key = hookName[0].toLowerCase() + hookName.slice(1);
    const payload = { clineVersion: "3.0.0", hookName, taskId: this.id, workspaceRoots: [this.cwd], [key]: details };
    const [output = {}] = await this.run(
      [{ command: posixCommand([this.lab.path(`.cline/hooks/${hookName}`)]) }],
      payload,
    );
    if (hookName.endsWith("ToolUse")) this.hear(output.contextModification);
    return output.cancel ? "deny" : undefined;
  }

  submit = (text) => this.fire("UserPromptSubmit", { prompt: `<user_input mode="act">${text}</user_input>` });
  beforeShell = (command) => this.fire("PreToolUse", commandsOf("ls", command));
  beforeEdit = (path) => this.fire("PreToolUse", { toolName: "editor", parameters: { path } });
  reply = (result) => this.fire("TaskComplete", { taskMetadata: { result } });
  compact = () => {};

  ran(command, result) {
    return this.fire("PostToolUse", { ...commandsOf(command), result: JSON.stringify([{ result, success: true }]) });
  }

  edited(path) {
    return this.fire("PostToolUse", {
      toolName: "editor",
      parameters: { path: this.lab.write(join(this.cwd, path), "x") },
    });
  }
}

const commandsOf = (...commands) => ({ toolName: "run_commands", parameters: { commands: JSON.stringify(commands) } });
