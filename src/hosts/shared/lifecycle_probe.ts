// The made-up calls of the hook protocol in lifecycle.ts.
import { asObject, asText, type JsonObject } from "../../platform/json.ts";
import type { Entry } from "../../core/entry.ts";
import type { MockChat, MockEvent, Probe } from "../probe.ts";

export type ProbeMessage = Extract<Entry, { kind: "prompt" | "reply" }>;

export function mockLifecycle({ session, cwd, transcript }: MockChat, event: string, fields: JsonObject): MockEvent {
  return {
    event,
    subject: asText(fields.source ?? fields.trigger ?? fields.tool_name),
    payload: { session_id: session, cwd, transcript_path: transcript, hook_event_name: event, ...fields },
  };
}

export function lifecycleProbe(
  recordsOf: (messages: ProbeMessage[], chat: MockChat) => JsonObject[],
  shellTool = "Bash",
): Omit<Probe, "findHooks"> {
  return {
    start: (chat) => [mockLifecycle(chat, "SessionStart", { source: "startup" })],
    turn: (chat, prompt, reply) => [mockLifecycle(chat, "UserPromptSubmit", { prompt }), {
      ...mockLifecycle(chat, "Stop", { last_assistant_message: reply }),
      records: recordsOf([{ kind: "prompt", text: prompt }, { kind: "reply", text: reply }], chat),
    }],
    compaction: (chat) => [
      mockLifecycle(chat, "PreCompact", { trigger: "auto" }),
      mockLifecycle(chat, "SessionStart", { source: "compact" }),
    ],
    shell: (chat, command) => mockLifecycle(chat, "PreToolUse", { tool_name: shellTool, tool_input: { command } }),

    contextOf({ hookSpecificOutput }, { event }) {
      const { hookEventName, additionalContext } = asObject(hookSpecificOutput);
      return hookEventName === event ? asText(additionalContext) : undefined;
    },
    refuses: ({ hookSpecificOutput }) => asObject(hookSpecificOutput).permissionDecision === "deny",
  };
}
