import { readHead } from "../platform/git.ts";
import type { Home } from "../state/home.ts";
import type { Project } from "../state/project.ts";
import { gitStampOf, loadPathHistory } from "./repositories.ts";
import { releaseHandoffs } from "./orphaned_handoffs.ts";

/**
 * Call it before anything stored is read, and before confinement: it starts git when the repository is new to Rouse.
 * `inConversation` says that an agent has been at work here, and may have made a new history itself.
 * Returns a line for the user when work was set aside or brought back.
 */
export async function recogniseRepository(
  home: Home,
  project: Project,
  inConversation = false,
): Promise<string | undefined> {
  if (!inConversation) releaseHandoffs(home, project);
  const history = loadPathHistory(home, project.repository);
  if (history && !history.restoring && history.current.gitStamp === gitStampOf(project)) {
    const hasFirstCommit = history.current.commits.length === 0 && project.checkout &&
      readHead(project.checkout).commit;
    if (!hasFirstCommit) return undefined;
  }
  return (await import("./identify_repository.ts")).identifyRepository(home, project, history, inConversation);
}
