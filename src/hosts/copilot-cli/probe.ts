import { asText, type JsonObject } from "../../platform/json.ts";
import { join } from "../../platform/path.ts";
import { now } from "../../platform/system.ts";
import type { MockChat, MockEvent, Probe } from "../probe.ts";
import { hooksUnlessDisabled, readHostFile } from "../shared/host_files.ts";
import { copilotFolder } from "./folder.ts";
import { hooksFile } from "./setup.ts";

export const probe: Probe = {
  findHooks: () =>
    hooksUnlessDisabled(
      [hooksFile(), join(copilotFolder(), "settings.json")].map((file) => readHostFile(file, { comments: true })),
    ),

  start: (chat) => [mock(chat, "sessionStart", { source: "new" })],
  turn: (chat, prompt, reply) => [mock(chat, "userPromptSubmitted", { prompt }), {
    ...mock(chat, "agentStop", { stopReason: "end_turn" }),
    records: [
      { type: "session.start", data: { sessionId: chat.session, context: { cwd: chat.cwd } } },
      { type: "user.message", data: { content: prompt } },
      { type: "assistant.message", data: { content: reply } },
    ],
  }],
  compaction: (chat) => [mock(chat, "preCompact", { trigger: "auto" }), mock(chat, "preToolUse", { toolName: "view" })],
  shell: (chat, command) => mock(chat, "preToolUse", { toolName: "bash", toolArgs: { command } }),

  contextOf: ({ additionalContext }) => asText(additionalContext),
  refuses: ({ permissionDecision }) => permissionDecision === "deny",
};

function mock({ session, cwd, transcript }: MockChat, event: string, fields: JsonObject): MockEvent {
  const payload = { sessionId: session, timestamp: now(), cwd, transcriptPath: transcript, ...fields };
  return { event, subject: asText(fields.toolName), payload };
}
