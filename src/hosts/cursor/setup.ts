import { type Places, sharedSkill } from "../places.ts";
import type { HookItems } from "../shared/hook_lists.ts";
import { versionedListsSetup } from "../shared/json_setup.ts";
import { hookWords, QUICK_SECONDS, SLOW_SECONDS } from "../shared/entries.ts";
import { exists } from "../../platform/files.ts";
import { join } from "../../platform/path.ts";
import { findOnPath } from "../../platform/process.ts";
import { typedCommand } from "../../platform/quote.ts";
import type { Setup, Wiring } from "../setup.ts";
import { jsonServers } from "../shared/server_entry.ts";
import { adapter, EDIT_TOOLS } from "./adapter.ts";
import { cursorFolder } from "./folder.ts";

export function hooksFile(): string {
  return join(cursorFolder(), "hooks.json");
}

export const setup: Setup = {
  isPresent: () => exists(cursorFolder()) || findOnPath("cursor-agent") !== undefined,
  ...versionedListsSetup(hooksFile, hooksFor),
};

export const places: Places = {
  needsDirective: true,
  servers: jsonServers(() => [join(cursorFolder(), "mcp.json")]),
  directive: (worktree) => ({
    path: join(worktree, ".cursor", "rules", "rouse.mdc"),
    frontMatter: ["description: Reload the rules and the thread of work after a compaction", "alwaysApply: true"],
  }),
  skills: {
    folder: () => join(cursorFolder(), "skills"),
    namesakes: (name) => [sharedSkill(name), join(cursorFolder(), "commands", `${name}.md`)],
  },
};

function hooksFor(wiring: Wiring): HookItems {
  const { events, tools } = wiring;
  const command = typedCommand(hookWords(wiring, adapter.name));
  const [quick, slow] = [{ command, timeout: QUICK_SECONDS }, { command, timeout: SLOW_SECONDS }];
  const keepsThread = events.has("compacting");
  const hooks: HookItems = {};
  if (events.has("start")) hooks.sessionStart = slow;
  if (events.has("prompt") || keepsThread) hooks.beforeSubmitPrompt = slow;
  if (tools.has("shell")) hooks.beforeShellExecution = quick;
  if (tools.has("edit")) hooks.preToolUse = { ...quick, matcher: EDIT_TOOLS.join("|") };
  if (events.has("compacted")) Object.assign(hooks, { postToolUse: slow, preCompact: quick });
  if (keepsThread) hooks.postToolUseFailure = { ...quick, matcher: "Shell" };
  if (events.has("reply")) hooks.afterAgentResponse = quick;
  if (events.has("end")) hooks.sessionEnd = quick;
  return hooks;
}
