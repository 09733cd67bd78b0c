// Folds a project's latest transcripts from before Rouse was installed, so that its first start has a thread.
import { exists, remove } from "../platform/files.ts";
import { DAY, now } from "../platform/system.ts";
import type { Config } from "../state/config.ts";
import type { Home } from "../state/home.ts";
import { logError } from "../state/log.ts";
import { conversationKey } from "../state/marks.ts";
import { findProject, placeOf, type Project } from "../state/project.ts";
import { cardOf } from "./card_of.ts";
import { cardFile, damagedCards, saveCard } from "./cards.ts";
import { findTranscripts, startingPlace } from "./discover.ts";
import { turnCount } from "./fold/views.ts";
import { linksIn } from "./links.ts";
import { HOOK_LIMIT } from "./read.ts";
import { loadPathHistory, repositoryAt } from "./repositories.ts";
import { prunedFile } from "./retention.ts";
import { syncThread } from "./sync.ts";

export { transcriptFolders } from "./discover.ts";

const FILES_LOOKED_AT = 2_000;
const PER_WORKTREE = 6;
const IN_ALL = 60;

/** Returns how many conversations with something in them were new. */
export async function importTranscripts(home: Home, config: Config, projects: Project[]): Promise<number> {
  const taken: string[] = [];
  let imported = 0;
  for (const { host, session, path, modified } of (await findTranscripts()).slice(0, FILES_LOOKED_AT)) {
    if (taken.length >= IN_ALL || now() - modified > config.thread.retentionDays * DAY) break;
    try {
      const place = await startingPlace(host, path);
      const project = place?.cwd && !place.subagent ? findProject(config, place.cwd) : undefined;
      if (!project || !projects.some(({ name }) => name === project.name)) continue;
      const { worktree, repository, folder = worktree } = project;
      if (repositoryAt(loadPathHistory(home, repository), repository, modified) !== repository) continue;
      if (taken.filter((other) => other === folder).length >= PER_WORKTREE) continue;
      taken.push(folder);
      const conversation = conversationKey(host, place!.session ?? session);
      if (exists(cardFile(home, { repository, conversation }))) continue;
      const found = { conversation, host, session: place!.session ?? session, transcript: path, ...placeOf(project) };
      const thread = await syncThread(home, found, { limit: HOOK_LIMIT, links: linksIn([place!.cwd!]) });
      if (turnCount(thread.fold) === 0) continue;
      saveCard(home, cardOf(home, thread));
      imported++;
    } catch (error) {
      logError(home, "import", error);
    }
  }
  return imported;
}

/** Needs to read `transcriptFolders`. */
export async function rebuildCards(home: Home, config: Config, project: Project): Promise<void> {
  for (const path of damagedCards(home, project.repository)) remove(path);
  remove(prunedFile(home, project.repository));
  await importTranscripts(home, config, [project]);
}
