// These payloads do not name their event, so each entry does.
import type { Event, Tool } from "../../core/event.ts";
import type { Adapter } from "../../core/host.ts";
import { asObject, asText, type JsonObject, parseObject } from "../../platform/json.ts";
import { join } from "../../platform/path.ts";
import { WORKING_DIRECTORY } from "../../platform/system.ts";
import { textsOf } from "../shared/content.ts";
import { patchedPaths } from "../shared/patch.ts";
import { sessionsFolder } from "./folder.ts";

const TAKES_CONTEXT = ["sessionStart", "userPromptSubmitted", "preToolUse"];
/** For an entry that names no event: a field that only this event has. */
const EVENT_BY_FIELD = {
  source: "sessionStart",
  prompt: "userPromptSubmitted",
  toolResult: "postToolUse",
  error: "postToolUseFailure",
  toolName: "preToolUse",
  trigger: "preCompact",
  stopReason: "agentStop",
  reason: "sessionEnd",
};

export const adapter: Adapter = {
  name: "copilot-cli",
  // Where there is no one to ask, the host refuses.
  canAsk: true,
  hidesNotices: true,
  skillPrefix: "/",

  decode(payload, eventName) {
    const name = eventName ?? Object.entries(EVENT_BY_FIELD).find(([field]) => field in payload)?.[1];
    const session = asText(payload.parentAgentId) ?? asText(payload.sessionId);
    const agent = asText(payload.parentAgentId) && asText(payload.sessionId);
    // A payload without a session id is that of another program which reads this folder.
    if (!name || !session || !/^[\w-]+$/.test(session)) return undefined;
    return {
      name,
      session,
      agent,
      cwd: asText(payload.cwd) ?? WORKING_DIRECTORY,
      transcript: asText(payload.transcriptPath) ?? join(sessionsFolder(), session, "events.jsonl"),
      events: eventsOf(name, payload),
      takesContext: TAKES_CONTEXT.includes(name),
    };
  },

  // Nothing refuses a prompt here, so a hold is told to the agent and enforced on its tools.
  encode({ context, verdict }, { takesContext }) {
    const output = {
      ...(context && takesContext && { additionalContext: context }),
      ...(verdict && { permissionDecision: verdict.decision, permissionDecisionReason: verdict.reason }),
    };
    return Object.keys(output).length > 0 ? JSON.stringify(output) : undefined;
  },

  rules: {
    loaded: (_, worktree) =>
      ["AGENTS.md", "CLAUDE.md", "GEMINI.md", ".github/copilot-instructions.md"].map((name) => join(worktree, name)),
    name: ".github/copilot-instructions.md",
  },
};

function eventsOf(name: string, payload: JsonObject): Event[] {
  switch (name) {
    case "sessionStart":
      // The host does not store what this event says, so a resumed conversation has lost it.
      if (payload.source === "resume") return [{ kind: "start", source: "resumed" }, { kind: "compacted" }];
      return [{ kind: "start", source: "fresh" }];
    case "userPromptSubmitted":
      // A subagent's task arrives as a prompt.
      return payload.parentAgentId ? [] : [{ kind: "prompt", text: asText(payload.prompt) ?? "" }];
    case "preToolUse":
      return [{ kind: "tool", tool: toolOf(payload.toolName, payload.toolArgs) }];
    case "preCompact":
      // No event follows. The host summarises in the background and keeps whatever is said from now on.
      return [{ kind: "compacting" }, { kind: "compacted" }];
    case "agentStop":
      return [{ kind: "reply" }];
    case "sessionEnd":
      return [{ kind: "end" }];
  }
  return [];
}

/** The arguments are an object, the JSON text of one, or a patch. */
export function toolOf(name: unknown, args: unknown): Tool {
  const input = typeof args === "string" ? parseObject(args) ?? { input: args } : asObject(args);
  const command = asText(input.command) ?? "";
  switch (name) {
    case "bash":
      return { kind: "shell", command };
    case "powershell":
      return { kind: "shell", command, shell: "powershell" };
    case "create":
    case "edit":
      return { kind: "edit", paths: textsOf([input.path]) };
    case "apply_patch":
      return { kind: "edit", paths: patchedPaths(asText(input.input ?? input.patch) ?? "") };
  }
  return { kind: name === "task" ? "dispatch" : "other" };
}
