// Windsurf, now Devin Desktop, has two agents. Devin's hooks are close to Claude Code's; cascade.ts has the other's.
// Neither gives a transcript, so the thread is built from what the hooks report.
import type { Entry } from "../../core/entry.ts";
import type { Call, Tool } from "../../core/event.ts";
import type { Adapter } from "../../core/host.ts";
import { asObject, asText, type JsonObject } from "../../platform/json.ts";
import { join, resolve } from "../../platform/path.ts";
import { env, WORKING_DIRECTORY } from "../../platform/system.ts";
import { entriesIn, textEntries, textsOf } from "../shared/content.ts";
import { decodeLifecycle } from "../shared/lifecycle.ts";
import { decodeCascade } from "./cascade.ts";

export const TOOL_NAMES = { shell: ["exec"], edit: ["write", "edit", "notebook_edit"] };
const TAKES_CONTEXT = ["SessionStart", "UserPromptSubmit", "PostToolUse"];

export const adapter: Adapter = {
  name: "windsurf",
  canAsk: false,
  hidesNotices: true,
  skillPrefix: "/",

  decode: (payload, eventName) => payload.agent_action_name ? decodeCascade(payload) : decodeDevin(payload, eventName),

  // A hold is told to the agent and enforced on its tools.
  encode({ context: additionalContext, verdict }, { name: hookEventName, takesContext }) {
    if (verdict) return JSON.stringify({ decision: "block", reason: verdict.reason });
    if (!additionalContext || !takesContext) return undefined;
    return JSON.stringify({ hookSpecificOutput: { hookEventName, additionalContext } });
  },
  refusesByExitCode: ({ agent_action_name: action }) => action !== undefined,

  rules: { loaded: (_, worktree) => [join(worktree, "AGENTS.md")] },
};

function decodeDevin(payload: JsonObject, eventName?: string): Call | undefined {
  const cwd = asText(payload.cwd) ?? env("DEVIN_PROJECT_DIR") ?? WORKING_DIRECTORY;
  const call = decodeLifecycle({ ...payload, cwd, transcript_path: undefined }, eventName, toolOf);
  if (!call) return undefined;
  const decoded = { ...call, takesContext: TAKES_CONTEXT.includes(call.name) };
  if (call.name === "PostToolUse") return { ...decoded, entries: resultEntries(payload, cwd) };
  if (call.name !== "PostCompaction") return { ...decoded, entries: entriesIn(call.events) };
  // Whether its answer reaches the model is not known, so the text waits for the next tool result or prompt.
  const summaries = textEntries("summary", payload.summary);
  return { ...decoded, events: [{ kind: "compacted" }], entries: [{ kind: "compaction" }, ...summaries] };
}

function toolOf(name: string, input: JsonObject, cwd: string): Tool {
  if (TOOL_NAMES.edit.includes(name)) return { kind: "edit", paths: textsOf([input.file_path]) };
  if (!TOOL_NAMES.shell.includes(name)) return { kind: "other" };
  const folder = asText(input.workdir);
  return { kind: "shell", command: asText(input.command) ?? "", cwd: folder && resolve(cwd, folder) };
}

function resultEntries(
  { tool_name: name, tool_input: input, tool_response: result }: JsonObject,
  cwd: string,
): Entry[] {
  const tool = toolOf(asText(name) ?? "", asObject(input), cwd);
  const { success, output: written, error } = asObject(result);
  if (tool.kind === "edit" && success !== false) return [tool];
  const output = textsOf([written, error]).join("\n");
  // `success` may be about the tool and not the command, so only a stated exit code counts.
  const code = /exit(?:ed with)? code:? (\d{1,3})\W{0,4}$/i.exec(output.slice(-80))?.[1];
  if (tool.kind !== "shell" || code === undefined) return [{ kind: "look" }];
  return [{ kind: "command", command: tool.command, output, exitCode: Number(code) }];
}
