import type { Changes } from "../../edit/changes.ts";
import { type HookItems, listsOf, reconcileLists } from "../shared/hook_lists.ts";
import { hookWords, QUICK_SECONDS } from "../shared/entries.ts";
import { exists } from "../../platform/files.ts";
import { asObject } from "../../platform/json.ts";
import { join } from "../../platform/path.ts";
import { findOnPath } from "../../platform/process.ts";
import { typedCommand } from "../../platform/quote.ts";
import type { Setup, Wiring } from "../setup.ts";
import { adapter, EDIT_TOOLS } from "./adapter.ts";
import { cursorFolder } from "./folder.ts";

const FILE_VERSION = 1;

export function hooksFile(): string {
  return join(cursorFolder(), "hooks.json");
}

export const setup: Setup = {
  isPresent: () => exists(cursorFolder()) || findOnPath("cursor-agent") !== undefined,
  install: (wiring, changes) => Promise.resolve(rewire(changes, hooksFor(wiring))),
  uninstall(changes) {
    rewire(changes, {});
    return Promise.resolve([]);
  },
  print: (wiring) => Promise.resolve({ version: FILE_VERSION, hooks: listsOf(hooksFor(wiring)) }),
};

function rewire(changes: Changes, hooks: HookItems): string[] {
  const notes: string[] = [];
  changes.editJson(hooksFile(), { strict: false }, (document) => {
    const receipt = changes.receiptFor(document.path);
    const isWanted = Object.keys(hooks).length > 0;
    if (isWanted && document.get(["version"]) === undefined) {
      document.set(["version"], FILE_VERSION);
      receipt.previous = { version: null };
    }
    notes.push(...reconcileLists(document, ["hooks"], hooks));
    // Hooks that the user has added since need the version as much as ours did.
    const isUnused = !isWanted && (!receipt.created || Object.keys(asObject(document.get(["hooks"]))).length === 0);
    if (isUnused && receipt.previous?.version === null) document.remove(["version"]);
    if (!isWanted) delete receipt.previous;
  });
  return notes;
}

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
