// Most prompts and tool calls ask nothing of Rouse. They are told apart here, before any project is looked for.
import type { Scene } from "../core/reflex.ts";
import { WATCHED_MARK } from "../reflexes/rules/watched.ts";
import { enabledReflexes, wants } from "../reflexes/table.ts";
import { isRemembered, type LoadedConfig } from "../state/config.ts";
import type { HookOptions } from "./options.ts";

/** The mark that holds a fingerprint of the config's mistakes which the user has been told of. */
export const CONFIG_TOLD = "config-told";

/** The starts of the marks that wait for the next call. */
const PENDING = ["waiting-", "page-", "hold-", CONFIG_TOLD];

/** It may only err towards false. */
export async function isIdle(scene: Scene, loaded: LoadedConfig, options: HookOptions): Promise<boolean> {
  const { call, config, home, host, marks } = scene;
  const [event] = call.events;
  if (!event || call.events.length > 1 || event.once !== undefined) return false;
  if (event.kind === "prompt") {
    const mayBeNewToTeam = options.team && !marks.has(WATCHED_MARK);
    if (mayBeNewToTeam || mayAskToUnblock(event.text)) return false;
  } else if (event.kind !== "tool") return false;
  if (call.entries?.length || call.forgetsContext || host.inspect || marks.startingWith(...PENDING)[0]) return false;
  for (const reflex of enabledReflexes(config)) if (await wants(reflex, event, scene)) return false;
  return !loaded.unreadable && loaded.problems.length === 0 && isRemembered(home, loaded);
}

export function mayAskToUnblock(prompt: string): boolean {
  return prompt.length < 1_000 && prompt.toLowerCase().includes("unblock");
}
