// Folds a project's latest transcripts from before Rouse was installed, so that its first start has a thread.
import { DAY, now } from "../platform/system.ts";
import type { Config } from "../state/config.ts";
import type { Home } from "../state/home.ts";
import { logError } from "../state/log.ts";
import { conversationKey } from "../state/marks.ts";
import { findProject, type Project } from "../state/project.ts";
import { HOOK_LIMIT } from "./advance.ts";
import { findTranscripts, placeOf, transcriptReaders } from "./discover.ts";
import { syncThread } from "./sync.ts";
import { storedConversations } from "./thread.ts";

const FILES_LOOKED_AT = 2_000;
const PER_WORKTREE = 6;
const IN_ALL = 60;

/** Returns how many conversations with something in them were new. */
export async function importTranscripts(home: Home, config: Config, projects: Project[]): Promise<number> {
  const readers = await transcriptReaders();
  const stored = new Set(storedConversations(home));
  const taken: string[] = [];
  let imported = 0;
  for (const { host, session, path, modified } of (await findTranscripts()).slice(0, FILES_LOOKED_AT)) {
    if (taken.length >= IN_ALL || now() - modified > config.thread.retentionDays * DAY) break;
    try {
      const place = placeOf(path, readers.find((reader) => reader.host === host)!.transcripts);
      const project = place?.cwd && !place.subagent ? findProject(config, place.cwd) : undefined;
      if (!project || !projects.some(({ name }) => name === project.name)) continue;
      const { worktree, repository } = project;
      if (taken.filter((other) => other === worktree).length >= PER_WORKTREE) continue;
      taken.push(worktree);
      const conversation = conversationKey(host, place!.session ?? session);
      if (stored.has(conversation)) continue;
      const identity = {
        conversation,
        host,
        session: place!.session ?? session,
        transcript: path,
        worktree,
        repository,
      };
      const { fold } = await syncThread(home, identity, { limit: HOOK_LIMIT, startedIn: place!.cwd });
      if (fold.turns > 0) imported++;
    } catch (error) {
      logError(home, "import", error);
    }
  }
  return imported;
}
