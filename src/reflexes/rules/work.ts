// The folders in which a conversation's task has edited files.
import type { Scene } from "../../core/reflex.ts";
import { isCurrent, isUntouched, loadPrepared } from "../../history/prepared.ts";
import type { Project } from "../../state/project.ts";
import { swallow } from "../../state/swallow.ts";
import { filesToRead, ownConversation } from "../../history/own_conversation.ts";

export interface WorkPlan {
  read: string[];
  /** The most recent first. A transcript that cannot be read costs only these, never the root's rules. */
  folders(): Promise<string[]>;
}

export async function planWork(scene: Scene, project: Project): Promise<WorkPlan> {
  const { home, config } = scene;
  const own = ownConversation(scene, project);
  const ready = loadPrepared(home, own, config.thread.budget);
  if (ready && isUntouched(ready)) return { read: [], folders: () => Promise.resolve(ready.editedFolders) };
  const folders = async () =>
    ready && await isCurrent(ready)
      ? ready.editedFolders
      : (await import("../../history/prepare.ts")).peekEditedFolders(home, own, project.root, own.links);
  const read = await filesToRead(scene);
  return { read, folders: async () => await swallow(home, "rules", folders) ?? [] };
}
