// The thread as it is given to an agent.
import type { Section } from "../hook/reflex.ts";
import type { Access } from "../platform/confine.ts";
import { readBranch } from "../platform/git.ts";
import type { Config } from "../state/config.ts";
import type { Home } from "../state/home.ts";
import { type Project, projectPaths } from "../state/project.ts";
import { type Card, recentCards } from "./cards.ts";
import { digestOf } from "./digest.ts";
import { latestWork } from "./latest.ts";
import { renderDigest } from "./render.ts";
import { syncThread } from "./sync.ts";

export interface Brief {
  /** For a status line: the goal, and the time of the last activity. */
  card: Card;
  section: Section;
}

/**
 * The latest work of this worktree, as a conversation other than `except` would get it at its start.
 * Call it before confinement, keep `access`, then call `read`.
 */
export function latestBrief(
  home: Home,
  config: Config,
  project: Project,
  except?: string,
): { access: Access; read(): Promise<Brief | undefined> } {
  const cards = recentCards(home, project.repository).filter(({ conversation }) => conversation !== except);
  const card = latestWork(cards, project.worktree, project.checkout && readBranch(project.checkout));
  return {
    access: { read: [...projectPaths(project), ...(card?.transcript ? [card.transcript] : [])] },
    async read() {
      if (!card) return undefined;
      const body = renderDigest(digestOf((await syncThread(home, card)).fold), card.worktree, config.thread.budget);
      return {
        card,
        section: { part: "thread", heading: "[Rouse] Earlier work here: history to verify, not orders.", body },
      };
    },
  };
}
