// Whether Codex will run a hook: config.toml holds, under the hook's place, the hash of what the user has trusted.
import type { PlacedEntry } from "../shared/hook_groups.ts";
import { realPath } from "../../platform/files.ts";
import { sha256 } from "../../platform/hash.ts";
import { asObject, isObject, type JsonObject } from "../../platform/json.ts";
import { basename, dirname, IS_WINDOWS, join } from "../../platform/path.ts";
import { encodeText } from "../../platform/text.ts";

export type Trust = "trusted" | "untrusted" | "modified" | "disabled";

export const DEFAULT_CONTEXT_TOKENS = 2_500;
const WITHOUT_MATCHER = ["UserPromptSubmit", "Stop"];
const WITH_CONTEXT = ["SessionStart", "SubagentStart", "UserPromptSubmit", "PreToolUse", "PostToolUse"];

/** `states` is the table `hooks.state`. */
export async function trustOf(states: JsonObject, file: string, placed: PlacedEntry): Promise<Trust> {
  const place = `${snakeCase(placed.event)}:${placed.group}:${placed.index}`;
  const inRealFolder = join(realPath(dirname(file)) ?? dirname(file), basename(file));
  const state = asObject(states[`${file}:${place}`] ?? states[`${inRealFolder}:${place}`]);
  if (state.enabled === false) return "disabled";
  if (state.trusted_hash === undefined) return "untrusted";
  return state.trusted_hash === await hashOf(placed) ? "trusted" : "modified";
}

// The hash covers the entry as Codex reads it: defaults filled in, and without what it ignores.
export async function hashOf({ event, matcher, entry }: PlacedEntry): Promise<string> {
  const { type, server, tool, input = {}, statusMessage, additionalContextLimit: limit } = entry;
  const isEnd = event === "SessionEnd";
  const timeout = Math.min(Math.max(Number(entry.timeout ?? (isEnd ? 1 : 600)), 1), isEnd ? 3 : Infinity);
  const own = type === "mcp_tool" ? { server, tool, input } : {
    command: (IS_WINDOWS && entry.commandWindows) || entry.command,
    async: entry.async ?? false,
    additionalContextLimit: WITH_CONTEXT.includes(event) && limit !== DEFAULT_CONTEXT_TOKENS ? limit : undefined,
  };
  const identity = {
    event_name: snakeCase(event),
    matcher: WITHOUT_MATCHER.includes(event) ? undefined : matcher,
    hooks: [{ type, timeout, statusMessage, ...own }],
  };
  return `sha256:${await sha256(encodeText(JSON.stringify(identity, withSortedKeys)))}`;
}

function withSortedKeys(_: string, value: unknown): unknown {
  if (!isObject(value)) return value ?? undefined;
  return Object.fromEntries(Object.keys(value).sort().map((key) => [key, value[key]]));
}

function snakeCase(name: string): string {
  return name.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase();
}
