import { hooksAndFindings, readHostFiles } from "../shared/host_files.ts";
import { asText, type JsonObject } from "../../platform/json.ts";
import { join } from "../../platform/path.ts";
import type { MockChat, MockEvent, Probe } from "../probe.ts";
import { hooksFile } from "./setup.ts";

export const probe: Probe = {
  findHooks(_, folder) {
    const format = { comments: true, trailingCommas: true, flawIn };
    return hooksAndFindings(readHostFiles(hooksFile(), [join(folder, ".cursor", "hooks.json")], format));
  },

  start: (chat) => [mock(chat, "sessionStart", {})],
  turn: (chat, prompt, text) => [
    mock(chat, "beforeSubmitPrompt", { prompt }),
    mock(chat, "afterAgentResponse", { text }),
  ],
  compaction: (chat) => [mock(chat, "preCompact", { trigger: "auto" }), mockResult(chat)],
  nextPage: mockResult,
  shell: (chat, command) => mock(chat, "beforeShellExecution", { command, cwd: chat.cwd }),

  contextOf: ({ additional_context: context }) => asText(context),
  refuses: ({ permission }) => permission === "deny",
};

function mockResult(chat: MockChat): MockEvent {
  return mock(chat, "postToolUse", { tool_name: "Read", tool_input: {} });
}

function mock({ session, cwd }: MockChat, event: string, fields: JsonObject): MockEvent {
  const common = { hook_event_name: event, conversation_id: session, cursor_version: "0", workspace_roots: [cwd] };
  return { event, subject: asText(fields.tool_name ?? fields.command), payload: { ...common, ...fields } };
}

function flawIn({ hooks, version }: JsonObject): string | undefined {
  return hooks !== undefined && typeof version !== "number" ? 'it lacks "version": 1' : undefined;
}
