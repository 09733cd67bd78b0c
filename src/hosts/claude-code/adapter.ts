import type { Event, Tool } from "../../core/event.ts";
import { asText, type JsonObject } from "../../platform/json.ts";
import { env } from "../../platform/system.ts";
import type { Adapter } from "../../core/host.ts";
import { decodeLifecycle, encodeLifecycle } from "../shared/lifecycle.ts";
import { loadedRules } from "./rules.ts";

export const TOOL_NAMES = {
  shell: ["Bash", "Monitor", "PowerShell"],
  edit: ["Edit", "Write", "MultiEdit", "NotebookEdit"],
  dispatch: ["Agent", "Task"],
};

export const adapter: Adapter = {
  name: "claude-code",
  cap: { limit: 10_000, unit: "units", followsUp: true },
  canAsk: true,
  reportsFailures: true,
  skillPrefix: "/",

  decode(payload, eventName) {
    if (isBorrowed(payload)) return undefined;
    const call = decodeLifecycle(payload, eventName, toolOf);
    return call && {
      ...call,
      ...(call.name === "PostToolUseFailure" && { events: failuresIn(payload), takesContext: true }),
      launchFolder: env("CLAUDE_PROJECT_DIR"),
      isHeadless: env("CLAUDE_CODE_ENTRYPOINT") === "sdk-cli",
    };
  },

  // SessionStart ignores `continue: false`, so a hold takes effect at the next prompt or tool call.
  encode: (answer, call, payload) => encodeLifecycle(answer, call, payload, {}),

  rules: { loaded: loadedRules, importHops: 4, name: "CLAUDE.md" },
};

// Cursor, Copilot and Devin run Claude Code's entries as well as their own. Copilot alone stamps a payload with the time.
function isBorrowed({ cursor_version: cursor, timestamp, transcript_path: path }: JsonObject): boolean {
  const isOwnTranscript = () => /[\\/]projects[\\/][^\\/]+[\\/][^\\/]+\.jsonl$/.test(asText(path) ?? "");
  const isDevin = path === undefined && env("DEVIN_PROJECT_DIR") !== undefined;
  return cursor !== undefined || isDevin || (timestamp !== undefined && !isOwnTranscript());
}

function failuresIn({ tool_name: tool, error, is_interrupt: isInterrupt }: JsonObject): Event[] {
  const hasFailed = TOOL_NAMES.shell.includes(asText(tool) ?? "") && isInterrupt !== true;
  return hasFailed ? [{ kind: "failed", output: asText(error) ?? "" }] : [];
}

export function toolOf(name: string, input: JsonObject): Tool {
  if (TOOL_NAMES.shell.includes(name)) {
    return {
      kind: "shell",
      command: asText(input.command) ?? "",
      ...(name === "PowerShell" && { shell: "powershell" }),
    };
  }
  if (TOOL_NAMES.edit.includes(name)) {
    return { kind: "edit", paths: [asText(input.file_path) ?? asText(input.notebook_path) ?? []].flat() };
  }
  if (TOOL_NAMES.dispatch.includes(name)) {
    return {
      kind: "dispatch",
      agentType: asText(input.subagent_type) ?? "general-purpose",
      model: asText(input.model),
    };
  }
  return { kind: "other" };
}
