import { plural } from "../../platform/text.ts";
import { importTranscripts } from "../../history/import.ts";
import { recogniseRepository } from "../../history/recognise.ts";
import { swallow } from "../../state/swallow.ts";
import type { Installation } from "../../core/finding.ts";
import { followMove } from "../../history/moved_repository.ts";
import { WORKING_DIRECTORY } from "../../platform/system.ts";
import { findProject } from "../../state/project.ts";

/** What follows a real install. Returns lines for the user. */
export async function afterInstall({ home, config, projects }: Installation): Promise<string[]> {
  if (config.reflexes.thread === false || projects.length === 0) return [];
  const lines: string[] = [];
  const here = findProject(config, WORKING_DIRECTORY);
  for (const project of here?.checkout && here.worktree !== here.root ? [...projects, here] : projects) {
    // A repository that Rouse has seen here may have been copied first, and its original deleted only since.
    const recognise = async () => await recogniseRepository(home, project) ?? await followMove(home, project);
    lines.push(await swallow(home, "repository", recognise) ?? "");
  }
  const count = await importTranscripts(home, config, projects);
  if (count > 0) lines.push(`Read ${plural(count, "earlier conversation")}, so the next one starts with a thread.`);
  return lines.filter(Boolean);
}
