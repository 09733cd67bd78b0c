// OpenClaw has no command hooks: the caller is Rouse's own plugin, which speaks protocol.ts.
import type { Event, Tool } from "../../core/event.ts";
import { asList, asObject, asText, type JsonObject } from "../../platform/json.ts";
import { join, resolve } from "../../platform/path.ts";
import { expandHome, WORKING_DIRECTORY } from "../../platform/system.ts";
import type { Adapter } from "../../core/host.ts";
import { shellTool } from "../shared/content.ts";
import { entriesOf, isSilence, pathsOf } from "./entries.ts";
import type { PluginRequest, Response } from "./protocol.ts";

/** OpenClaw cuts its own copy of AGENTS.md at this many characters, unless `bootstrapMaxChars` says otherwise. */
const OWN_RULES_LIMIT = 20_000;
const RESTORES = new Map<unknown, Event[]>(Object.entries(
  {
    fresh: [{ kind: "start", source: "fresh" }],
    cleared: [{ kind: "start", source: "cleared" }],
    // What Rouse said earlier is in no transcript, so after a restart it is as lost as after a compaction.
    resumed: [{ kind: "start", source: "resumed" }, { kind: "compacted" }],
    compacted: [{ kind: "compacted" }],
  } satisfies Record<NonNullable<PluginRequest["restore"]>, Event[]>,
));

export const adapter: Adapter = {
  name: "openclaw",
  // Where no one can approve, as on the command line, a request for approval is only a tool error.
  canAsk: false,
  skillPrefix: "/",

  decode(payload, eventName) {
    const name = eventName ?? asText(payload.event);
    const session = asText(payload.session);
    if (!name || !session) return undefined;
    const cwd = asText(payload.cwd) ?? WORKING_DIRECTORY;
    const entries = asList(payload.messages).flatMap((message) => entriesOf(asObject(message), cwd));
    const events = eventsOf(name, payload, cwd, entries.length > 0);
    return { name, session, agent: asText(payload.agent), cwd, entries, events, takesContext: name === "prompt" };
  },

  encode({ aboutHold, context, notice, verdict, stop }, { takesContext }) {
    const response: Response = {
      context: takesContext ? context : undefined,
      passing: aboutHold,
      notice,
      refusal: verdict?.reason ?? stop,
    };
    return Object.values(response).some(Boolean) ? JSON.stringify(response) : undefined;
  },

  rules: { loaded: (_, worktree) => [join(worktree, "AGENTS.md")], limit: OWN_RULES_LIMIT },
};

function eventsOf(name: string, payload: JsonObject, cwd: string, hasEntries: boolean): Event[] {
  const text = asText(payload.text);
  const checkpoint: Event = { kind: "compacting" };
  switch (name) {
    case "prompt":
      return [...RESTORES.get(payload.restore) ?? [], ...(text ? [{ kind: "prompt", text } as const] : [])];
    case "tool":
      // Saving as the run goes on is what keeps its work through a crash.
      return [...(hasEntries ? [checkpoint] : []), { kind: "tool", tool: toolOf(asObject(payload.tool), cwd) }];
    case "reply":
      return [{ kind: "reply", text: text && !isSilence(text) ? text : undefined }];
    case "checkpoint":
      return [checkpoint];
    case "reset":
      return [{ kind: "end" }];
    default:
      return [];
  }
}

function toolOf(tool: JsonObject, cwd: string): Tool {
  const paths = pathsOf(tool, cwd);
  if (paths) return { kind: "edit", paths };
  if (tool.name !== "exec") return { kind: "other" };
  const { command, workdir } = asObject(tool.params);
  const folder = asText(workdir);
  return shellTool(command, folder && resolve(cwd, expandHome(folder)));
}
