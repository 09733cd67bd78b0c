import type { Event } from "../../core/event.ts";
import { withFile } from "../../platform/files.ts";
import { fingerprint } from "../../platform/hash.ts";
import { asObject, asText, type JsonObject, parseObject } from "../../platform/json.ts";
import { expandHome, WORKING_DIRECTORY } from "../../platform/system.ts";
import { decodeUtf8 } from "../../platform/text.ts";
import { textsOf } from "../shared/content.ts";
import type { Adapter } from "../../core/host.ts";
import { asInputStep, promptOf, toolOf } from "./steps.ts";

/** The hook runs before every model call, so a new step is never far from the end. */
const TAIL_BYTES = 1 << 20;

export const adapter: Adapter = {
  name: "antigravity",
  canAsk: true,
  hidesNotices: true,
  skillPrefix: "/",

  decode(payload, eventName) {
    const name = eventName ?? asText(payload.hookEventName) ?? nameFromShape(payload);
    const events = name && eventsOf(name, payload);
    if (!events) return undefined;
    const workspaces = textsOf(payload.workspacePaths);
    const transcript = asText(payload.transcriptPath);
    return {
      name,
      session: asText(payload.conversationId) ?? "unknown",
      // The hook's own working directory is the folder of hooks.json.
      cwd: workspaces[0] ?? asText(payload.cwd) ?? WORKING_DIRECTORY,
      workspaces,
      transcript: transcript && expandHome(transcript),
      events,
      takesContext: name === "PreInvocation",
    };
  },

  inspect(call) {
    if (call.name !== "PreInvocation" || !call.transcript) return;
    const tail = withFile(call.transcript, (file) => file.read(Math.max(0, file.size - TAIL_BYTES), TAIL_BYTES));
    const lines = tail ? decodeUtf8(tail).split("\n") : [];
    const checkpoint = lastStep(lines, "CHECKPOINT", () => true);
    const input = lastStep(lines, "USER_INPUT", ({ content, source }) => promptOf(content, source) !== undefined);
    const told = call.events.filter(({ kind }) => kind === "prompt");
    call.events = [
      ...call.events.filter(({ kind }) => kind !== "prompt"),
      ...(checkpoint ? [{ kind: "compacted", once: markerOf(checkpoint) } as const] : []),
      ...(input
        ? [{ kind: "prompt", text: promptOf(input.content, input.source)!, once: markerOf(input) } as const]
        : told),
    ];
  },

  encode({ context, verdict }, { name }) {
    if (name === "PreToolUse") {
      // "{}" denies and "allow" skips the user's prompts, so no opinion is no output. Plain "ask" may ask nobody.
      const decision = verdict?.decision === "ask" ? "force_ask" : "deny";
      return verdict && JSON.stringify({ decision, reason: verdict.reason });
    }
    if (!context || name !== "PreInvocation") return "{}";
    // The one kind of step that every build knows and keeps. Its first word is how we know it in the transcript.
    return JSON.stringify({ injectSteps: [{ userMessage: asInputStep(context) }] });
  },

  // Which builds load AGENTS.md, and how much of it, is not documented.
  rules: { loaded: () => [] },
};

function eventsOf(name: string, payload: JsonObject): Event[] | undefined {
  switch (name) {
    case "PreInvocation": {
      // Only newer builds have a SessionStart, so a conversation starts when its id is first seen.
      const start: Event = { kind: "start", source: "fresh", once: "first call" };
      const text = payload.invocationNum === 0 ? promptOf(payload.lastUserInput) : undefined;
      return text ? [start, { kind: "prompt", text }] : [start];
    }
    case "PreToolUse": {
      const { name: toolName, args } = asObject(payload.toolCall);
      return [{ kind: "tool", tool: toolOf(asText(toolName) ?? "", asObject(args)) }];
    }
    case "Stop":
      return [{ kind: "reply" }];
  }
}

// Older builds do not name the event, and an entry written by hand may not either.
function nameFromShape(payload: JsonObject): string | undefined {
  if ("terminationReason" in payload) return "Stop";
  if ("invocationNum" in payload) return "PreInvocation";
  return "toolCall" in payload && !("error" in payload) ? "PreToolUse" : undefined;
}

function lastStep(lines: string[], type: string, counts: (step: JsonObject) => boolean): JsonObject | undefined {
  for (const line of lines.toReversed()) {
    const step = line.includes(`"${type}"`) ? parseObject(line) : undefined;
    if (step?.type === type && counts(step)) return step;
  }
}

function markerOf({ step_index: index, created_at: time, content }: JsonObject): string {
  return fingerprint(JSON.stringify([index ?? content, time]));
}
