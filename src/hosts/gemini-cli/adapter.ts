import type { Answer, Call, Event } from "../../core/event.ts";
import { fingerprint } from "../../platform/hash.ts";
import { asList, asObject, asText, type JsonObject } from "../../platform/json.ts";
import { join, resolve } from "../../platform/path.ts";
import { WORKING_DIRECTORY } from "../../platform/system.ts";
import { textOf } from "../shared/content.ts";
import type { Adapter } from "../../core/host.ts";
import { promptOf, SUMMARY_REPLY, toolOf } from "./messages.ts";

/** The summary is the first message, or the second where the host's preamble is a message of its own. */
const SUMMARY_WITHIN = 3;

export const adapter: Adapter = {
  name: "gemini-cli",
  // Headless, "ask" hangs or ends the run, and no payload tells headless from interactive.
  canAsk: false,

  decode(payload, eventName) {
    const name = eventName ?? asText(payload.hook_event_name);
    const cwd = resolve(WORKING_DIRECTORY, asText(payload.cwd) ?? ".");
    const event = name && eventOf(name, payload, cwd);
    return !event ? undefined : {
      name,
      session: asText(payload.session_id) ?? "unknown",
      cwd,
      transcript: asText(payload.transcript_path),
      events: [event],
      // Context from SessionStart is dropped after /clear, and costs a headless run its first prompt on resume.
      takesContext: name === "BeforeAgent" || name === "BeforeModel",
      forgetsContext: name === "BeforeModel",
    };
  },

  encode(answer, call, payload) {
    const output = outputOf(answer, call, payload);
    return Object.values(output).some(Boolean) ? asciiJson(output) : undefined;
  },

  rules: { loaded: (_, worktree) => [join(worktree, "GEMINI.md")], name: "GEMINI.md" },
};

function eventOf(name: string, payload: JsonObject, cwd: string): Event | undefined {
  switch (name) {
    case "SessionStart":
      if (payload.source === "resume") return { kind: "start", source: "resumed" };
      return { kind: "start", source: payload.source === "clear" ? "cleared" : "fresh" };
    case "BeforeAgent":
      return { kind: "prompt", text: promptOf(asText(payload.prompt) ?? "") ?? "" };
    case "BeforeModel": {
      const messages = messagesOf(payload);
      const at = summaryIndex(messages);
      if (at < 0) return undefined;
      // The first message that was kept tells two compressions apart even if their summaries are the same.
      const texts = messages.slice(at, at + 3).map(({ content }) => textOf(content));
      return { kind: "compacted", once: fingerprint(texts.join("\n")) };
    }
    case "BeforeTool":
      return { kind: "tool", tool: toolOf(asText(payload.tool_name) ?? "", asObject(payload.tool_input), cwd) };
    case "AfterAgent":
      return { kind: "reply", text: asText(payload.prompt_response) };
    case "PreCompress":
      // "auto" comes before every request, whether or not anything is compressed.
      return payload.trigger === "manual" ? { kind: "compacting" } : undefined;
    case "SessionEnd":
      // /quit fires it twice.
      return { kind: "end", once: "since the start" };
  }
}

// A hold never stops a model request: the repair needs those too.
function outputOf({ context, notice, verdict, stop }: Answer, { name }: Call, payload: JsonObject): JsonObject {
  const refusal = name === "BeforeAgent" ? stop : verdict?.reason;
  if (refusal) return { decision: "deny", reason: refusal };
  const specific = context && (name === "BeforeAgent" ? { additionalContext: context } : request(context, payload));
  return { systemMessage: notice, hookSpecificOutput: specific && { hookEventName: name, ...specific } };
}

// The host maps the messages back by position, so all of them return, in order.
function request(context: string, payload: JsonObject): JsonObject | undefined {
  const messages = messagesOf(payload);
  const at = summaryIndex(messages);
  if (at < 0) return undefined;
  const summary = { ...messages[at], content: `${textOf(messages[at]!.content)}\n\n${context}` };
  return { llm_request: { messages: messages.with(at, summary) } };
}

function messagesOf(payload: JsonObject): JsonObject[] {
  return asList(asObject(payload.llm_request).messages).map(asObject);
}

function summaryIndex(messages: JsonObject[]): number {
  return messages.slice(1, SUMMARY_WITHIN).findIndex(({ role, content }) =>
    role === "model" && textOf(content) === SUMMARY_REPLY
  );
}

// The host decodes each chunk of the pipe by itself, which garbles a character that straddles two.
function asciiJson(value: unknown): string {
  return JSON.stringify(value).replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
