import { slotArguments } from "../../core/slot.ts";
import { env, inUserHome } from "../../platform/system.ts";
import { firstPresent, type Places } from "../places.ts";
import { type HookGroup, type HookTable, toolNamesFor } from "../shared/hook_groups.ts";
import { failingOpen, hookWords, orSayMissing, QUICK_SECONDS, residentEntry, SLOW_SECONDS } from "../shared/entries.ts";
import { exists } from "../../platform/files.ts";
import type { JsonObject } from "../../platform/json.ts";
import { IS_WINDOWS, join } from "../../platform/path.ts";
import { findOnPath } from "../../platform/process.ts";
import { posixCommand, unquotedCommand } from "../../platform/quote.ts";
import type { Setup, Wiring } from "../setup.ts";
import { rewireGroups } from "../shared/json_setup.ts";
import { jsonServers } from "../shared/server_entry.ts";
import { adapter, TOOL_NAMES } from "./adapter.ts";
import { claudeFolder } from "./folder.ts";

export function settingsFile(): string {
  return join(claudeFolder(), "settings.json");
}

export const setup: Setup = {
  isPresent: () => exists(claudeFolder()) || findOnPath("claude") !== undefined,
  // Older builds are reported to take "ask" for "allow" when permissions are bypassed.
  minimum: { program: "claude", version: "2.1.277" },
  movable: { variable: "CLAUDE_CONFIG_DIR", file: settingsFile, below: "settings.json" },

  install: async (wiring, changes) => rewireGroups(changes, settingsFile(), await hooksFor(wiring), true),
  uninstall(changes) {
    rewireGroups(changes, settingsFile(), {}, true);
    return [];
  },

  teamNote: "it reads that file only when it is started at the top of the repository.",

  print: async (wiring) => ({ hooks: await hooksFor(wiring) }),
};

export const places: Places = {
  resident: {},
  servers: {
    ...jsonServers(() => [join(env("CLAUDE_CONFIG_DIR") ? claudeFolder() : inUserHome(), ".claude.json")], true),
    fields: { type: "stdio" },
  },
  directive: (worktree) => ({
    path: firstPresent(worktree, ["CLAUDE.md", ".claude/CLAUDE.md"], "CLAUDE.md"),
    // Once there is a CLAUDE.md, AGENTS.md is loaded only through this line.
    preamble: exists(join(worktree, "AGENTS.md")) ? "@AGENTS.md" : undefined,
  }),
  skills: {
    folder: () => join(claudeFolder(), "skills"),
    namesakes: (name) => [join(claudeFolder(), "commands", `${name}.md`)],
  },
};

async function hooksFor(wiring: Wiring): Promise<HookTable> {
  const { events } = wiring;
  const entry = (timeout: number, slot?: string[]) => ({
    type: "command",
    ...commandOf(hookWords(wiring, adapter.name, slot), wiring),
    timeout,
  });
  const hooks: HookTable = {};
  if (events.has("start") || events.has("compacted")) {
    const [start, compacted] = await Promise.all(
      (["start", "compacted"] as const).map(async (moment) =>
        slotArguments(await wiring.layout(moment, adapter)).map((slot) =>
          orSayMissing(entry(SLOW_SECONDS, slot), wiring)
        )
      ),
    );
    // A start does not pay for a compaction's pages.
    hooks.SessionStart = JSON.stringify(start) === JSON.stringify(compacted)
      ? [{ hooks: start! }]
      : [{ matcher: "startup|resume|fork|clear", hooks: start! }, { matcher: "compact", hooks: compacted! }];
  }
  if (events.has("prompt")) hooks.UserPromptSubmit = [{ hooks: [entry(SLOW_SECONDS)] }];
  if (events.has("tool")) hooks.PreToolUse = toolGroups(wiring, entry(QUICK_SECONDS));
  if (events.has("failed")) {
    hooks.PostToolUseFailure = [{ matcher: TOOL_NAMES.shell.join("|"), hooks: [entry(QUICK_SECONDS)] }];
  }
  if (events.has("reply")) hooks.Stop = [{ hooks: [{ ...entry(QUICK_SECONDS), async: true }] }];
  if (events.has("compacting")) hooks.PreCompact = [{ hooks: [entry(QUICK_SECONDS)] }];
  if (events.has("end")) hooks.SessionEnd = [{ hooks: [entry(QUICK_SECONDS)] }];
  return hooks;
}

function toolGroups({ tools, resident }: Wiring, command: JsonObject): HookGroup[] {
  const names = toolNamesFor(tools, TOOL_NAMES);
  const served = names.filter((name) => resident && TOOL_NAMES.shell.includes(name));
  return [
    { matcher: names.filter((name) => !served.includes(name)).join("|"), hooks: [command] },
    { matcher: served.join("|"), hooks: [{ ...residentEntry(adapter.name, ["agent_id"]), timeout: QUICK_SECONDS }] },
  ].filter(({ matcher }) => matcher);
}

// A command line works in every version and in the hosts that borrow these entries. On Windows its shell is unknown,
// so there it must need no quotes.
function commandOf([program, ...args]: string[], { portable }: Wiring): JsonObject {
  if (portable) return { command: failingOpen([program!, ...args]) };
  const command = (IS_WINDOWS ? unquotedCommand : posixCommand)([program!, ...args]);
  return command ? { command } : { command: program, args };
}
