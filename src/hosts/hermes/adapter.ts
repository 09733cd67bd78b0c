import type { Call, Event } from "../../core/event.ts";
import { exists } from "../../platform/files.ts";
import { asList, asObject, asText, type JsonObject } from "../../platform/json.ts";
import { join, resolve } from "../../platform/path.ts";
import { WORKING_DIRECTORY } from "../../platform/system.ts";
import type { Adapter } from "../../core/host.ts";
import { compactionMarker } from "./summary.ts";
import { promptOf, toolOf, turnEntries } from "./turn.ts";

/** Hermes loads the first of these that exists, and may cut it above the limit. */
export const OWN_RULES = [".hermes.md", "HERMES.md", "AGENTS.override.md", "AGENTS.md", "CLAUDE.md", ".cursorrules"];
const OWN_RULES_LIMIT = 20_000;
/** Runs that no human prompts. */
const MACHINE_PLATFORMS = ["subagent", "cron"];

export const adapter: Adapter = {
  name: "hermes",
  cap: { limit: 10_000, unit: "units" },
  // Builds that do not know "approve" run the tool.
  canAsk: false,
  hidesNotices: true,
  skillPrefix: "/",

  decode(payload, eventName) {
    const name = eventName ?? asText(payload.hook_event_name);
    const cwd = resolve(WORKING_DIRECTORY, asText(payload.cwd) ?? ".");
    const agent = MACHINE_PLATFORMS.find((platform) => platform === asObject(payload.extra).platform);
    const content = name && contentOf(name, payload, cwd, agent === undefined);
    if (!content) return undefined;
    const session = asText(payload.session_id) ?? "unknown";
    return { name, session, agent, cwd, takesContext: name === "pre_llm_call", ...content };
  },

  // Nothing can refuse a prompt here, so a hold is told to the agent and enforced on its tools.
  encode({ context, verdict }, call) {
    if (verdict) return JSON.stringify({ action: "block", message: verdict.reason });
    return context && call.takesContext ? JSON.stringify({ context }) : undefined;
  },

  rules: {
    loaded: (_, worktree) => OWN_RULES.map((name) => join(worktree, name)).filter(exists).slice(0, 1),
    limit: OWN_RULES_LIMIT,
  },
};

type CallParts = Pick<Call, "events" | "entries">;

function contentOf(name: string, payload: JsonObject, cwd: string, isHuman: boolean): CallParts | undefined {
  const extra = asObject(payload.extra);
  const history = asList(extra.conversation_history).map(asObject);
  switch (name) {
    case "pre_llm_call": {
      const text = isHuman ? promptOf(extra.user_message) : undefined;
      const prompts = text ? [{ kind: "prompt", text } as const] : [];
      return { events: [...openingEvents(extra, history), ...prompts], entries: prompts };
    }
    case "pre_tool_call": {
      const tool = toolOf(asText(payload.tool_name) ?? "", asObject(payload.tool_input), cwd);
      return { events: [{ kind: "tool", tool }], entries: [] };
    }
    case "post_llm_call": {
      const text = asText(extra.assistant_response);
      return { events: [{ kind: "reply", text }], entries: turnEntries(history, text, cwd) };
    }
    case "on_session_finalize":
      return { events: [{ kind: "end" }], entries: [] };
  }
}

// Whether a user turn follows the summary tells nothing: Hermes adds the new prompt before it compacts.
function openingEvents(extra: JsonObject, history: JsonObject[]): Event[] {
  const once = compactionMarker(history);
  if (once) return [{ kind: "compacted", once }];
  return extra.is_first_turn === true ? [{ kind: "start", source: "fresh" }] : [];
}
