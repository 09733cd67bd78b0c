// Only Cline's tool hooks can add context, and none tells of a compaction. The thread is built from what they report.
import type { Entry } from "../../core/entry.ts";
import type { Event, Tool } from "../../core/event.ts";
import type { Adapter } from "../../core/host.ts";
import { asObject, asText, type JsonObject, parseObject } from "../../platform/json.ts";
import { IS_WINDOWS, join, resolve } from "../../platform/path.ts";
import { posixCommand } from "../../platform/quote.ts";
import { WORKING_DIRECTORY } from "../../platform/system.ts";
import { entriesIn, textsOf } from "../shared/content.ts";
import { patchedPaths } from "../shared/patch.ts";
import { firstPrompt } from "./first_prompt.ts";

/** The command line and the extension name an event differently, but agree on the key that holds its details. */
const DETAILS = ["taskStart", "userPromptSubmit", "preToolUse", "postToolUse", "taskComplete"];
/** No hook fires only at the start: TaskStart does at every prompt. */
const START: Event = { kind: "start", source: "fresh", once: "in this task" };
const USER_INPUT = /^\s*<user_(?:input|command)\b[^>]{0,200}>/;

export const adapter: Adapter = {
  name: "cline",
  cap: { limit: 50_000, unit: "units" },
  canAsk: false,
  hidesNotices: true,
  skillPrefix: "/",

  decode(payload) {
    const name = DETAILS.find((key) => key in payload);
    // The extension follows TaskStart with the prompt.
    if (!name || payload.hookName === "TaskStart") return undefined;
    const workspaces = textsOf(payload.workspaceRoots);
    const cwd = workspaces[0] ?? WORKING_DIRECTORY;
    const details = asObject(payload[name]);
    const agent = asText(payload.parent_agent_id) && asText(payload.agent_id);
    const events = agent && name !== "preToolUse" ? [] : eventsOf(name, details, payload, cwd);
    const entries = name === "postToolUse" ? resultEntries(details, cwd) : entriesIn(events);
    const session = asText(asObject(payload.sessionContext).rootSessionId) ?? asText(payload.taskId) ?? "unknown";
    return { name, session, agent, cwd, workspaces, events, entries, takesContext: name === "postToolUse" };
  },

  inspect({ name, session, agent, entries }) {
    const text = name === "taskStart" && !agent ? promptOf(firstPrompt(session) ?? "") : undefined;
    if (text) entries!.push({ kind: "prompt", text });
  },

  encode({ context, verdict }, { takesContext }) {
    if (verdict) return JSON.stringify({ cancel: true, errorMessage: verdict.reason });
    return context && takesContext ? JSON.stringify({ cancel: false, contextModification: context }) : undefined;
  },

  rules: { loaded: (_, worktree) => [join(worktree, "AGENTS.md")] },
};

function eventsOf(name: string, details: JsonObject, { turn }: JsonObject, cwd: string): Event[] {
  switch (name) {
    case "userPromptSubmit": {
      const text = promptOf(asText(details.prompt) ?? "");
      return text ? [START, { kind: "prompt", text }] : [];
    }
    case "postToolUse":
      return [START];
    case "preToolUse":
      return [{ kind: "tool", tool: toolOf(details, cwd) }];
    case "taskComplete":
      return [{ kind: "reply", text: asText(asObject(turn).outputText ?? asObject(details.taskMetadata).result) }];
  }
  return [];
}

// The hook also fires for what the host adds in the user's name, such as Rouse's own context.
function promptOf(message: string): string | undefined {
  if (USER_INPUT.test(message)) return message.replace(USER_INPUT, "").split("</user_", 1)[0]!.trim();
  return /^\s*(?:<hook_context|\[SYSTEM|\[TASK RESUMPTION)/.test(message) ? undefined : message.trim();
}

function toolOf({ toolName, parameters }: JsonObject, cwd: string): Tool {
  const input = asObject(parameters);
  switch (toolName) {
    case "run_commands":
    case "execute_command": {
      const commands = commandsIn(input);
      if (IS_WINDOWS) return { kind: "shell", command: commands.join("\n"), shell: "powershell" };
      // Each runs in a shell of its own.
      return { kind: "shell", command: commands.map((one) => commands.length > 1 ? `(\n${one}\n)` : one).join("\n") };
    }
    case "editor":
    case "apply_patch":
    case "write_to_file":
    case "replace_in_file": {
      const paths = [...textsOf([input.path]), ...patchedPaths(asText(input.input) ?? "")];
      return { kind: "edit", paths: paths.map((path) => resolve(cwd, path)) };
    }
  }
  return { kind: "other" };
}

// Cline takes a command, a program with arguments, or a list of either, under several keys.
function commandsIn(input: JsonObject): string[] {
  const raw = input.commands === undefined
    ? input.cmd ?? ("command" in input ? input : Object.values(input))
    : input.commands;
  return [parsed(raw)].flat().map(parsed).flatMap((item) => {
    if (typeof item === "string") return item;
    const { command, args } = asObject(item);
    return textsOf([command]).map((program) => `${program} ${posixCommand(textsOf(parsed(args)))}`.trim());
  });
}

/** Hooks get each value that is no text as JSON. */
function parsed(value: unknown): unknown {
  return typeof value === "string" && /^[[{]/.test(value) ? parseObject(`{"v":${value}}`)?.v ?? value : value;
}

function resultEntries(details: JsonObject, cwd: string): Entry[] {
  const tool = toolOf(details, cwd);
  const results = [parsed(details.result)].flat().map(asObject);
  if (tool.kind === "edit" && [details, ...results].every(({ success }) => success !== false)) return [tool];
  const commands = tool.kind === "shell" ? commandsIn(asObject(details.parameters)) : [];
  // The extension passes no results on.
  return [
    { kind: "look" },
    ...commands.flatMap((command, index): Entry[] => {
      const { success, error, result } = results[index] ?? {};
      const code = success === true ? "0" : /exited with code (\d+)/.exec(asText(error) ?? "")?.[1];
      return code ? [{ kind: "command", command, output: asText(result) ?? "", exitCode: Number(code) }] : [];
    }),
  ];
}
