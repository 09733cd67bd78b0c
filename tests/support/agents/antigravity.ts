import { assertEquals } from "@std/assert";
import { join } from "../../../src/platform/path.ts";
import { Agent, matching } from "./agent.ts";

export class AntigravityAgent extends Agent {
  static hookFile = ".gemini/config/hooks.json";
  static usersHooks = '{"mine":{"Stop":[{"type":"command","command":"mine"}]}}';
  hasShell = true;
  transcript = this.lab.path(`.gemini/antigravity-cli/brain/${this.id}/.system_generated/logs/transcript.jsonl`);
  steps = 0;

  /** As an older build, which does not name the event, and from the folder of hooks.json. */
  async fire(name, fields) {
    const entries = matching(this.lab.json(AntigravityAgent.hookFile).rouse[name], fields.toolCall?.name);
    const common = {
      conversationId: this.id,
      workspacePaths: this.workspaces ?? [this.cwd],
      transcriptPath: this.transcript,
    };
    return (await this.run(entries, { ...common, ...fields }, this.lab.path(".gemini/config")))[0];
  }

  step(type, content, fields) {
    this.append({ step_index: this.steps++, type, status: "DONE", created_at: new Date(), content, ...fields });
  }

  input(text) {
    this.step(
      "USER_INPUT",
      `<USER_REQUEST>\n${text}\n</USER_REQUEST>\n<ADDITIONAL_METADATA>\nNoon.\n</ADDITIONAL_METADATA>`,
    );
  }

  async invoke(invocationNum) {
    for (const { userMessage } of (await this.fire("PreInvocation", { invocationNum })).injectSteps ?? []) {
      this.hear(userMessage);
      this.input(userMessage);
    }
  }

  async submit(text) {
    this.input(text);
    await this.invoke(0);
    return false;
  }

  /** Any output without a decision denies, and plain "ask" defers to saved approvals. */
  async beforeTool(name, args) {
    const output = await this.fire("PreToolUse", { toolCall: { name, args } });
    return output && { force_ask: "ask", deny: "deny", ask: undefined, allow: "allow" }[output.decision ?? "deny"];
  }

  beforeShell = (CommandLine) => this.beforeTool("run_command", { CommandLine, Cwd: this.cwd });
  beforeEdit = (path) => this.beforeTool("write_to_file", { TargetFile: join(this.cwd, path) });

  ran(command, output, code) {
    const call = { name: "run_command", args: { CommandLine: JSON.stringify(command) } };
    this.step("PLANNER_RESPONSE", undefined, { tool_calls: [call] });
    const outcome = code ? `failed with exit code: ${code}` : "completed successfully.";
    this.step("RUN_COMMAND", `The command ${outcome}\nOutput:\n${output}`);
    return this.invoke(1);
  }

  edited(path) {
    const TargetFile = JSON.stringify(this.lab.write(join(this.cwd, path), "x"));
    this.step("PLANNER_RESPONSE", undefined, { tool_calls: [{ name: "write_to_file", args: { TargetFile } }] });
    this.step("CODE_ACTION", "Created file.");
  }

  async reply(text) {
    this.step("PLANNER_RESPONSE", text);
    assertEquals(await this.fire("Stop", { terminationReason: "model_stop" }) ?? {}, {});
  }

  compact() {
    this.step("CHECKPOINT", "{{ CHECKPOINT 1 }}\nWork is under way.");
    return this.invoke(1);
  }
}
