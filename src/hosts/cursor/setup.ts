import type { HookItems } from "../shared/hook_lists.ts";
import { versionedListsSetup } from "../shared/json_setup.ts";
import { hookWords, QUICK_SECONDS } from "../shared/entries.ts";
import { exists } from "../../platform/files.ts";
import { join } from "../../platform/path.ts";
import { findOnPath } from "../../platform/process.ts";
import { typedCommand } from "../../platform/quote.ts";
import type { Setup, Wiring } from "../setup.ts";
import { adapter, EDIT_TOOLS } from "./adapter.ts";
import { cursorFolder } from "./folder.ts";

export function hooksFile(): string {
  return join(cursorFolder(), "hooks.json");
}

export const setup: Setup = {
  isPresent: () => exists(cursorFolder()) || findOnPath("cursor-agent") !== undefined,
  ...versionedListsSetup(hooksFile, hooksFor),
};

function hooksFor(wiring: Wiring): HookItems {
  const { events, tools, slowSeconds } = wiring;
  const command = typedCommand(hookWords(wiring, adapter.name));
  const [quick, slow] = [{ command, timeout: QUICK_SECONDS }, { command, timeout: slowSeconds }];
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
