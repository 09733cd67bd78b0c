// The made-up calls of the hook protocol in lifecycle.ts.
import { asObject, asText, type JsonObject } from "../../platform/json.ts";
import type { Entry } from "../../core/entry.ts";
import type { Chat, Cue, Probe } from "../probe.ts";

export type ProbeMessage = Extract<Entry, { kind: "prompt" | "reply" }>;

export function lifecycleCue({ session, cwd, transcript }: Chat, event: string, fields: JsonObject): Cue {
  return {
    event,
    subject: asText(fields.source ?? fields.trigger ?? fields.tool_name),
    payload: { session_id: session, cwd, transcript_path: transcript, hook_event_name: event, ...fields },
  };
}

export function lifecycleProbe(
  recordsOf: (messages: ProbeMessage[], chat: Chat) => JsonObject[],
  shellTool = "Bash",
): Omit<Probe, "survey"> {
  return {
    start: (chat) => [lifecycleCue(chat, "SessionStart", { source: "startup" })],
    turn: (chat, prompt, reply) => [lifecycleCue(chat, "UserPromptSubmit", { prompt }), {
      ...lifecycleCue(chat, "Stop", { last_assistant_message: reply }),
      records: recordsOf([{ kind: "prompt", text: prompt }, { kind: "reply", text: reply }], chat),
    }],
    compaction: (chat) => [
      lifecycleCue(chat, "PreCompact", { trigger: "auto" }),
      lifecycleCue(chat, "SessionStart", { source: "compact" }),
    ],
    shell: (chat, command) => lifecycleCue(chat, "PreToolUse", { tool_name: shellTool, tool_input: { command } }),

    contextOf({ hookSpecificOutput }, { event }) {
      const { hookEventName, additionalContext } = asObject(hookSpecificOutput);
      return hookEventName === event ? asText(additionalContext) : undefined;
    },
    refuses: ({ hookSpecificOutput }) => asObject(hookSpecificOutput).permissionDecision === "deny",
  };
}
