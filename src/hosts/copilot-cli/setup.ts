import { exists } from "../../platform/files.ts";
import { IS_WINDOWS, join } from "../../platform/path.ts";
import { powershellCommand } from "../../platform/quote.ts";
import { type Places, sharedSkill } from "../places.ts";
import type { Setup, Wiring } from "../setup.ts";
import { failingOpen, hookWords, QUICK_SECONDS, SLOW_SECONDS } from "../shared/entries.ts";
import type { HookItems } from "../shared/hook_lists.ts";
import { versionedListsSetup } from "../shared/json_setup.ts";
import { jsonServers } from "../shared/server_entry.ts";
import { adapter } from "./adapter.ts";
import { copilotFolder } from "./folder.ts";

export function hooksFile(): string {
  return join(copilotFolder(), "hooks", "rouse.json");
}

export const setup: Setup = {
  // Not the PATH: a tool for containers is called copilot too.
  isPresent: () => exists(copilotFolder()),
  movable: { variable: "COPILOT_HOME", file: hooksFile, below: "hooks/rouse.json" },
  ...versionedListsSetup(hooksFile, hooksFor),
};

export const places: Places = {
  servers: {
    ...jsonServers(() => [join(copilotFolder(), "mcp-config.json")]),
    fields: { type: "local", tools: ["*"] },
  },
  directive: (worktree) => ({ path: join(worktree, ".github", "copilot-instructions.md") }),
  skills: {
    folder: () => join(copilotFolder(), "skills"),
    namesakes: (name) => [sharedSkill(name)],
  },
};

// preToolUse has no matcher, since any tool call can carry the rules after a compaction.
function hooksFor(wiring: Wiring): HookItems {
  const { events } = wiring;
  const seconds = {
    sessionStart: events.has("start") && SLOW_SECONDS,
    userPromptSubmitted: (events.has("prompt") || events.has("compacted")) && SLOW_SECONDS,
    preToolUse: (events.has("tool") || events.has("compacted")) && QUICK_SECONDS,
    preCompact: events.has("compacted") && QUICK_SECONDS,
    agentStop: events.has("reply") && QUICK_SECONDS,
    sessionEnd: events.has("end") && QUICK_SECONDS,
  };
  return Object.fromEntries(
    Object.entries(seconds).filter(([, timeout]) => timeout).map(([event, timeout]) => {
      const words = hookWords(wiring, adapter.name, ["--part", "all", "--event", event]);
      // A preToolUse entry that fails refuses the call.
      const command = IS_WINDOWS ? `${powershellCommand(words)}; exit 0` : failingOpen(words);
      return [event, { type: "command", command, timeout }];
    }),
  );
}
