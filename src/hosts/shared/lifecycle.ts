// The hook protocol of Claude Code, which several hosts share. Their adapters add what differs.
import type { Answer, Call, Event, Tool } from "../../core/event.ts";
import type { Adapter } from "../../core/host.ts";
import { asObject, asText, type JsonObject } from "../../platform/json.ts";
import { WORKING_DIRECTORY } from "../../platform/system.ts";

const TAKES_CONTEXT = ["SessionStart", "SubagentStart", "UserPromptSubmit", "PreToolUse"];
const MACHINE_PROMPT = /^\s*<(?:task-notification|subagent_notification|teammate-message|hook_prompt)\b/;

type ToolReader = (name: string, input: JsonObject, cwd: string) => Tool;

export function decodeLifecycle(
  payload: JsonObject,
  eventName: string | undefined,
  toolOf: ToolReader,
): Call | undefined {
  const name = eventName ?? asText(payload.hook_event_name);
  if (!name) return undefined;
  const cwd = asText(payload.cwd) ?? WORKING_DIRECTORY;
  const event = eventOf(name, payload, cwd, toolOf);
  return {
    name,
    session: asText(payload.session_id) ?? "unknown",
    agent: asText(payload.agent_id),
    cwd,
    transcript: asText(payload.transcript_path),
    events: event ? [event] : [],
    takesContext: TAKES_CONTEXT.includes(name),
  };
}

function eventOf(name: string, payload: JsonObject, cwd: string, toolOf: ToolReader): Event | undefined {
  switch (name) {
    case "SessionStart":
      if (payload.source === "compact") return { kind: "compacted" };
      if (payload.source === "resume" || payload.source === "fork") return { kind: "start", source: "resumed" };
      return { kind: "start", source: payload.source === "clear" ? "cleared" : "fresh" };
    case "SubagentStart":
      return { kind: "start", source: "fresh" };
    case "UserPromptSubmit": {
      const text = asText(payload.prompt) ?? "";
      return payload.agent_id || MACHINE_PROMPT.test(text) ? undefined : { kind: "prompt", text };
    }
    case "PreToolUse":
      return { kind: "tool", tool: toolOf(asText(payload.tool_name) ?? "", asObject(payload.tool_input), cwd) };
    case "Stop":
      return { kind: "reply", text: asText(payload.last_assistant_message) };
    case "PreCompact":
      return { kind: "compacting" };
    case "SessionEnd":
      return { kind: "end" };
  }
}

/** `rewrite` holds what the host needs beside `updatedInput`; `stop` is how it stops this event, if it can. */
export function encodeLifecycle(
  { context, notice, verdict, model, stop }: Answer,
  call: Call,
  payload: JsonObject,
  own: { rewrite?: JsonObject; stop?: JsonObject },
): string | undefined {
  if (stop && call.name === "UserPromptSubmit") return JSON.stringify({ decision: "block", reason: stop });
  const specific: JsonObject = {
    ...(context && call.takesContext && { additionalContext: context }),
    ...(verdict && { permissionDecision: verdict.decision, permissionDecisionReason: verdict.reason }),
    ...(model && !verdict && { ...own.rewrite, updatedInput: { ...asObject(payload.tool_input), model } }),
  };
  const output: JsonObject = {
    ...(stop && own.stop),
    ...(notice && !(stop && own.stop) && { systemMessage: notice }),
    ...(Object.keys(specific).length > 0 && { hookSpecificOutput: { hookEventName: call.name, ...specific } }),
  };
  return Object.keys(output).length > 0 ? JSON.stringify(output) : undefined;
}

/** For a host whose plugin speaks this protocol. A plugin adds nothing to a tool call, and refuses no prompt. */
export function pluginProtocol(toolOf: ToolReader): Pick<Adapter, "decode" | "encode"> {
  return {
    decode(payload, eventName) {
      const call = decodeLifecycle(payload, eventName, toolOf);
      return call && { ...call, takesContext: call.takesContext && call.name !== "PreToolUse" };
    },
    encode: (answer, call, payload) => encodeLifecycle({ ...answer, stop: undefined }, call, payload, {}),
  };
}
