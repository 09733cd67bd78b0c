// The folders in which a conversation's task has edited files.
import type { Scene } from "../../core/reflex.ts";
import { isShipped, tasksOf } from "../../history/fold/tasks.ts";
import { editedFiles } from "../../history/fold/views.ts";
import { journalFile } from "../../history/journal.ts";
import { carriedOn } from "../../history/lineage.ts";
import { linksIn } from "../../history/links.ts";
import { filesOf } from "../../history/read.ts";
import { peekThread } from "../../history/sync.ts";
import { dirname } from "../../platform/path.ts";
import type { Project } from "../../state/project.ts";
import { swallow } from "../../state/swallow.ts";

export interface WorkPlan {
  read: string[];
  /** The most recent first. A transcript that cannot be read costs only these, never the root's rules. */
  folders(): Promise<string[]>;
}

export async function planWork({ call, host, home, conversation }: Scene, project: Project): Promise<WorkPlan> {
  const { worktree, repository, root } = project;
  const transcript = call.entries ? journalFile(home, conversation) : call.transcript;
  const own = { conversation, host: host.name, session: call.session, transcript, worktree, repository };
  const links = linksIn([call.cwd, call.launchFolder]);
  const folders = async () => {
    const { fold } = carriedOn(home, await peekThread(home, own, root, links));
    // Where one task ends is a guess, so the one before counts too until it is committed.
    const [last, before] = tasksOf(fold).filter((task) => editedFiles(task).length > 0).reverse();
    const turns = [...before && !isShipped(before) ? before.turns : [], ...last?.turns ?? []];
    return [...new Set(turns.flatMap(({ files }) => files).reverse().map(({ path }) => dirname(path)))];
  };
  return { read: await filesOf(own), folders: async () => await swallow(home, "rules", folders) ?? [] };
}
