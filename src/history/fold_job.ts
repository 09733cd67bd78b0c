import { confine } from "../platform/confine.ts";
import { ownAccess } from "../state/home.ts";
import type { Job } from "../state/jobs.ts";
import { Marks } from "../state/marks.ts";
import { findProject, projectPaths, withProject } from "../state/project.ts";
import { load } from "../state/store.ts";
import { type Card, cardFile } from "./cards.ts";
import { prepare } from "./prepare.ts";
import { filesOf } from "./read.ts";
import { FOLDING_MARK } from "./sync.ts";

/** Folds what a hook had no time for. With `cwd` it stands in for the conversation's own hook, in that folder. */
export const job: Job = async ([repository = "", conversation = "", cwd, links = "[]"], home, config) => {
  const card = load<Card>(cardFile(home, { repository, conversation }));
  if (!card?.transcript) return;
  const project = cwd ? findProject(config, cwd) ?? findProject(withProject(config, card.worktree), cwd) : undefined;
  confine(ownAccess(home), { read: [...await filesOf(card), ...project ? projectPaths(project) : []] });
  await prepare(home, card, config.thread.budget, { links: JSON.parse(links), live: project && { project } });
  new Marks(home, conversation).delete(FOLDING_MARK);
};
