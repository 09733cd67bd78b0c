import { join } from "../../../src/platform/path.ts";
import { Agent } from "./agent.ts";

export class CopilotAgent extends Agent {
  static hookFile = ".copilot/hooks/rouse.json";
  static usersHooks = '{"version":1,"hooks":{"agentStop":[{"type":"command","bash":"mine"}]}}';
  hasShell = true;
  transcript = this.lab.path(`.copilot/session-state/${this.id}/events.jsonl`);

  async fire(name, fields = {}) {
    const payload = { sessionId: this.id, timestamp: Date.now(), cwd: this.cwd, ...fields };
    const [output = {}] = await this.run(this.lab.json(CopilotAgent.hookFile).hooks[name], payload);
    this.hear(output.additionalContext);
    return output.permissionDecision;
  }

  #add(type, data) {
    this.append({ type, data, timestamp: new Date().toISOString() });
  }

  #used(toolName, input, result) {
    this.#add("tool.execution_start", { toolCallId: "1", toolName, arguments: input });
    this.#add("tool.execution_complete", { toolCallId: "1", success: true, ...result });
  }

  async submit(prompt) {
    if (!this.lab.exists(this.transcript)) {
      this.#add("session.start", { sessionId: this.id, context: { cwd: this.cwd } });
      await this.fire("sessionStart", { source: "new" });
    }
    await this.fire("userPromptSubmitted", { prompt });
    this.#add("user.message", { content: prompt });
  }

  beforeShell = (command) => this.fire("preToolUse", { toolName: "bash", toolArgs: { command } });
  beforeEdit = (path) => this.fire("preToolUse", { toolName: "edit", toolArgs: { path: join(this.cwd, path) } });
  edited = (path) => this.#used("create", { path: this.lab.write(join(this.cwd, path), "x") });
  compact = () => this.fire("preCompact", { trigger: "auto" });

  ran(command, content, exitCode = 0) {
    this.#used("bash", { command }, { result: { content }, shellExecution: { exitCode } });
  }

  reply(content) {
    this.#add("assistant.message", { content });
    return this.fire("agentStop", { stopReason: "end_turn" });
  }
}
