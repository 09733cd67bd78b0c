// Cursor does not document its transcript, so the thread is built from what its hooks report.
import type { Call, Tool } from "../../core/event.ts";
import { asObject, asText, type JsonObject, parseObject } from "../../platform/json.ts";
import { join } from "../../platform/path.ts";
import { WORKING_DIRECTORY } from "../../platform/system.ts";
import type { Entry } from "../../core/entry.ts";
import { shellTool, textEntries, textsOf } from "../shared/content.ts";
import type { Adapter } from "../../core/host.ts";

export const EDIT_TOOLS = ["Write", "Delete"];
const TAKES_CONTEXT = ["sessionStart", "postToolUse"];

export const adapter: Adapter = {
  name: "cursor",
  // It drops a longer text whole.
  cap: { limit: 10_000, unit: "units", followsUp: true },
  // A command on the user's allow-list runs in spite of "ask".
  canAsk: false,
  hidesNotices: true,
  skillPrefix: "/",

  decode(payload, eventName) {
    const name = eventName ?? asText(payload.hook_event_name);
    const content = name && contentOf(name, payload);
    if (!content) return undefined;
    // On Windows a root is written like the path of a URL, as in /c:/code.
    const workspaces = textsOf(payload.workspace_roots).map((root) => root.replace(/^\/(?=[a-z]:)/i, ""));
    return {
      name,
      session: asText(payload.conversation_id) ?? asText(payload.session_id) ?? "unknown",
      // The hook's own working directory is the folder of hooks.json.
      cwd: asText(payload.cwd) ?? workspaces[0] ?? WORKING_DIRECTORY,
      workspaces,
      takesContext: TAKES_CONTEXT.includes(name),
      events: [],
      entries: [],
      ...content,
    };
  },

  encode({ context, verdict, stop }, { name, takesContext }) {
    if (stop && name === "beforeSubmitPrompt") return JSON.stringify({ continue: false, user_message: stop });
    if (!verdict) return context && takesContext ? JSON.stringify({ additional_context: context }) : undefined;
    return JSON.stringify({ permission: "deny", user_message: verdict.reason, agent_message: verdict.reason });
  },

  rules: { loaded: (_, worktree) => [join(worktree, "AGENTS.md")] },
};

function contentOf(name: string, payload: JsonObject): Partial<Pick<Call, "events" | "entries">> | undefined {
  switch (name) {
    case "sessionStart":
      return { events: [{ kind: "start", source: "fresh" }] };
    case "beforeSubmitPrompt": {
      const prompt = { kind: "prompt", text: asText(payload.prompt) ?? "" } as const;
      return { events: [prompt], entries: prompt.text ? [prompt] : [] };
    }
    case "beforeShellExecution":
      return { events: [{ kind: "tool", tool: shellOf(payload) }] };
    case "preToolUse":
      return { events: [{ kind: "tool", tool: toolOf(payload) }] };
    case "postToolUse":
      return { entries: resultEntries(toolOf(payload), asText(payload.tool_output) ?? "") };
    case "postToolUseFailure":
      return { entries: failureEntries(toolOf(payload), payload) };
    case "afterAgentResponse": {
      const text = asText(payload.text);
      return { events: [{ kind: "reply", text }], entries: textEntries("reply", text) };
    }
    case "preCompact":
      // No event follows a compaction, so this one waits for the next tool result.
      return { events: [{ kind: "compacting" }, { kind: "compacted" }], entries: [{ kind: "compaction" }] };
    case "sessionEnd":
      return { events: [{ kind: "end" }] };
  }
}

function toolOf({ tool_name: name, tool_input: written }: JsonObject): Tool {
  const input = asObject(written);
  if (name === "Shell") return shellOf(input);
  if (!EDIT_TOOLS.includes(name as string)) return { kind: "other" };
  return { kind: "edit", paths: textsOf([input.file_path ?? input.path]) };
}

function shellOf({ command, working_directory: folder }: JsonObject): Tool {
  return shellTool(command, asText(folder));
}

function resultEntries(tool: Tool, report: string): Entry[] {
  if (tool.kind !== "shell") return tool.kind === "edit" ? [tool] : [];
  const result = parseObject(report);
  const output = result ? textsOf([result.output, result.stdout, result.stderr]).join("\n") : report;
  const exitCode = typeof result?.exitCode === "number" ? result.exitCode : 0;
  return [{ kind: "command", command: tool.command, output, exitCode }];
}

// A command that was refused or interrupted has not failed.
function failureEntries(tool: Tool, payload: JsonObject): Entry[] {
  if (tool.kind !== "shell" || payload.failure_type !== "error" || payload.is_interrupt === true) return [];
  const output = asText(payload.error_message) ?? "";
  const exitCode = Number(/exit(?:ed with)? code:? (\d{1,3})/i.exec(output)?.[1]) || 1;
  return [{ kind: "command", command: tool.command, output, exitCode }];
}
