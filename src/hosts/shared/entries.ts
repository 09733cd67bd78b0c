// The parts of a hook entry that are the same on every host.
import { HOOK_TOOL, SERVER_NAME } from "../../core/mcp_names.ts";
import type { JsonObject } from "../../platform/json.ts";
import { posixCommand } from "../../platform/quote.ts";
import type { Wiring } from "../setup.ts";

/** The timeout of an entry that runs no pre-flight checks. */
export const QUICK_SECONDS = 15;
/** The timeout where those may run. Rouse keeps its own shorter deadline, and Hermes allows no more. */
export const SLOW_SECONDS = 300;
/** Opens a plugin's file, and tells it from another of the same name. */
export const SIGNATURE = "// Written by rouse install";

/** The words of an installed entry. The `--part` after the host's name is how `install` knows its own. */
export function hookWords(wiring: Wiring, host: string, slot: string[] = ["--part", "all"]): string[] {
  return [
    wiring.binary,
    "hook",
    host,
    ...slot,
    ...wiring.homeArguments,
    ...(wiring.portable ? [`--${wiring.portable}`] : []),
  ];
}

/** For a POSIX shell or fish: silent, with exit code 0, where the program is missing. */
export function failingOpen(words: string[]): string {
  return `${posixCommand(words)} 2>/dev/null || true`;
}

/** In a plugin, an entry for a start says how to get the program where it is missing. */
export function orSayMissing<T extends JsonObject>(entry: T, { portable }: Wiring): T {
  const command = String(entry.command).replace(/ \|\| true$/, ' || sh "$CLAUDE_PLUGIN_ROOT/missing.sh" || true');
  return portable === "plugin" ? { ...entry, command } : entry;
}

/** A hook entry that hands a shell command to the running MCP server, with these further fields of the payload. */
export function residentEntry(host: string, fields: string[] = []): JsonObject {
  const names = ["hook_event_name", "session_id", "cwd", "tool_name", ...fields];
  const filledIn = names.map((name) => [name, `\${${name}}`]);
  const payload = { ...Object.fromEntries(filledIn), tool_input: { command: "${tool_input.command}" } };
  return { type: "mcp_tool", server: SERVER_NAME, tool: HOOK_TOOL, input: { host, payload } };
}

/** The events that are wanted, by Claude Code's names for them, each with its timeout. */
export function lifecycleSeconds({ events }: Wiring): Record<string, number> {
  return {
    ...((events.has("start") || events.has("compacted")) && { SessionStart: SLOW_SECONDS }),
    ...(events.has("prompt") && { UserPromptSubmit: SLOW_SECONDS }),
    ...(events.has("tool") && { PreToolUse: QUICK_SECONDS }),
    ...(events.has("reply") && { Stop: QUICK_SECONDS }),
    ...(events.has("compacting") && { PreCompact: QUICK_SECONDS }),
    ...(events.has("end") && { SessionEnd: QUICK_SECONDS }),
  };
}
