// The folders in which a conversation's task has edited files.
import type { Scene } from "../../core/reflex.ts";
import type { Project } from "../../state/project.ts";
import { swallow } from "../../state/swallow.ts";
import { currentPrepared, filesUnlessPrepared, ownConversation } from "../../history/own_conversation.ts";

export interface WorkPlan {
  read: string[];
  /** The most recent first. A transcript that cannot be read costs only these, never the root's rules. */
  folders(): Promise<string[]>;
}

export async function planWork(scene: Scene, project: Project): Promise<WorkPlan> {
  const own = scene.once(ownConversation);
  const folders = async () =>
    (await scene.once(currentPrepared))?.editedFolders ??
      (await import("../../history/prepare.ts")).peekEditedFolders(scene.home, own, project.root, own.links);
  return {
    read: await filesUnlessPrepared(scene),
    folders: async () => await swallow(scene.home, "rules", folders) ?? [],
  };
}
