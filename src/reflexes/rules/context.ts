// The rules in a conversation's context: those that Rouse delivers, and those that the host loads by itself.
import type { Scene } from "../../core/reflex.ts";
import type { Project } from "../../state/project.ts";
import type { Rules } from "./collector.ts";
import { readHostCopies, readRules } from "./read.ts";
import { type Watched, WATCHED_MARK } from "./watched.ts";
import type { WorkPlan } from "./work.ts";

export interface RulesInContext {
  rules: Rules;
  copies: Rules;
  watched: Watched;
}

export async function readContext(
  { config, host }: Scene,
  project: Project,
  { folders, loaded, start }: Pick<Watched, "folders" | "loaded" | "start">,
): Promise<RulesInContext> {
  const rules = await readRules(project, config, { folders, host: host.rules });
  const copies = await readHostCopies(
    project,
    host.rules,
    project.entry.rules?.length === 0 ? [] : loaded,
    start,
    rules.files,
  );
  const hashes = Object.fromEntries([...copies.files, ...rules.files].map(({ path, sha256 }) => [path, sha256]));
  const stamps = { ...copies.stamps, ...rules.stamps };
  return { rules, copies, watched: { stamps, hashes, worktree: project.worktree, folders, loaded, start } };
}

/** A subagent shares its parent's transcript, and without the thread reflex no transcript is read. */
export async function workOf(scene: Scene, project: Project): Promise<WorkPlan | undefined> {
  if (scene.call.agent || scene.config.reflexes.thread === false) return undefined;
  return (await import("./work.ts")).planWork(scene, project);
}

/** A host drops the context of a prompt that is refused, so then the change is still news. */
export function remember(
  { call, slot, marks, project, conversation, afterAnswer }: Scene,
  { watched }: RulesInContext,
): void {
  if (call.agent || slot.page !== 1) return;
  const isPrompt = call.events.some(({ kind }) => kind === "prompt");
  afterAnswer.push(({ stop }) => {
    if (!(stop && isPrompt)) marks.set(WATCHED_MARK, { repository: project?.repository, conversation, ...watched });
  });
}
