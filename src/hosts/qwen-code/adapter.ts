import type { Tool } from "../../core/event.ts";
import type { Adapter } from "../../core/host.ts";
import { asText, type JsonObject } from "../../platform/json.ts";
import { join, resolve } from "../../platform/path.ts";
import { textsOf } from "../shared/content.ts";
import { decodeLifecycle, encodeLifecycle } from "../shared/lifecycle.ts";

export const TOOL_NAMES = { shell: ["run_shell_command", "monitor"], edit: ["write_file", "edit", "notebook_edit"] };

export const adapter: Adapter = {
  name: "qwen-code",
  // Where there is no one to ask, the host refuses.
  canAsk: true,
  skillPrefix: "/",

  decode(payload, eventName) {
    const prompt = asText(payload.submitted_prompt) ?? asText(payload.prompt);
    const call = decodeLifecycle({ ...payload, prompt }, eventName, toolOf);
    // UserPromptSubmit also fires for each batch of tool results, with no prompt.
    if (!call || (call.name === "UserPromptSubmit" && !prompt)) return undefined;
    // What SessionStart says goes into the system prompt, so a resumed conversation has lost it.
    if (call.name === "SessionStart" && payload.source === "resume") call.events.push({ kind: "compacted" });
    return { ...call, takesContext: call.takesContext && call.name !== "PreToolUse" };
  },

  encode: (answer, call, payload) => encodeLifecycle(answer, call, payload, {}),

  rules: { loaded: (_, worktree) => ["QWEN.md", "AGENTS.md"].map((name) => join(worktree, name)), name: "QWEN.md" },
};

export function toolOf(name: string, input: JsonObject, cwd: string): Tool {
  if (TOOL_NAMES.edit.includes(name)) return { kind: "edit", paths: textsOf([input.file_path ?? input.notebook_path]) };
  if (!TOOL_NAMES.shell.includes(name)) return { kind: name === "agent" ? "dispatch" : "other" };
  const folder = asText(input.directory);
  return { kind: "shell", command: asText(input.command) ?? "", cwd: folder && resolve(cwd, folder) };
}
