import { asText, type JsonObject } from "../../platform/json.ts";
import { join } from "../../platform/path.ts";
import { now } from "../../platform/system.ts";
import type { Chat, Cue, Probe } from "../probe.ts";
import { readHostFile, surveyOf } from "../shared/host_files.ts";
import { copilotFolder } from "./folder.ts";
import { hooksFile } from "./setup.ts";

export const probe: Probe = {
  survey: () =>
    surveyOf(
      [hooksFile(), join(copilotFolder(), "settings.json")].map((file) => readHostFile(file, { comments: true })),
    ),

  start: (chat) => [cue(chat, "sessionStart", { source: "new" })],
  turn: (chat, prompt, reply) => [cue(chat, "userPromptSubmitted", { prompt }), {
    ...cue(chat, "agentStop", { stopReason: "end_turn" }),
    records: [
      { type: "session.start", data: { sessionId: chat.session, context: { cwd: chat.cwd } } },
      { type: "user.message", data: { content: prompt } },
      { type: "assistant.message", data: { content: reply } },
    ],
  }],
  compaction: (chat) => [cue(chat, "preCompact", { trigger: "auto" }), cue(chat, "preToolUse", { toolName: "view" })],
  shell: (chat, command) => cue(chat, "preToolUse", { toolName: "bash", toolArgs: { command } }),

  contextOf: ({ additionalContext }) => asText(additionalContext),
  refuses: ({ permissionDecision }) => permissionDecision === "deny",
};

function cue({ session, cwd, transcript }: Chat, event: string, fields: JsonObject): Cue {
  const payload = { sessionId: session, timestamp: now(), cwd, transcriptPath: transcript, ...fields };
  return { event, subject: asText(fields.toolName), payload };
}
