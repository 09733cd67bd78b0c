import { hooksAndFindings, readHostFiles } from "../shared/host_files.ts";
import { asText, type JsonObject } from "../../platform/json.ts";
import { join } from "../../platform/path.ts";
import type { Chat, Cue, Probe } from "../probe.ts";
import { hooksFile } from "./setup.ts";

export const probe: Probe = {
  survey(_, folder) {
    const format = { comments: true, trailingCommas: true, flawIn };
    return hooksAndFindings(readHostFiles(hooksFile(), [join(folder, ".cursor", "hooks.json")], format));
  },

  start: (chat) => [cue(chat, "sessionStart", {})],
  turn: (chat, prompt, text) => [
    cue(chat, "beforeSubmitPrompt", { prompt }),
    cue(chat, "afterAgentResponse", { text }),
  ],
  compaction: (chat) => [cue(chat, "preCompact", { trigger: "auto" }), resultCue(chat)],
  nextPage: resultCue,
  shell: (chat, command) => cue(chat, "beforeShellExecution", { command, cwd: chat.cwd }),

  contextOf: ({ additional_context: context }) => asText(context),
  refuses: ({ permission }) => permission === "deny",
};

function resultCue(chat: Chat): Cue {
  return cue(chat, "postToolUse", { tool_name: "Read", tool_input: {} });
}

function cue({ session, cwd }: Chat, event: string, fields: JsonObject): Cue {
  const common = { hook_event_name: event, conversation_id: session, cursor_version: "0", workspace_roots: [cwd] };
  return { event, subject: asText(fields.tool_name ?? fields.command), payload: { ...common, ...fields } };
}

function flawIn({ hooks, version }: JsonObject): string | undefined {
  return hooks !== undefined && typeof version !== "number" ? 'it lacks "version": 1' : undefined;
}
