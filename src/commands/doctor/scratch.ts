// A throw-away home for the hooks under test: the user's settings and files, less everything that runs a command.
import { copyFile, copyState } from "../copy_state.ts";
import { STORY_BRANCH, STORY_RULES } from "../demo/story.ts";
import { factsOf, makeFolder, makeTemporaryFolder, realPath, remove, writeAtomically } from "../../platform/files.ts";
import { join } from "../../platform/path.ts";
import { isWritable } from "../../platform/replace.ts";
import { randomId } from "../../platform/system.ts";
import { messageOf } from "../../platform/text.ts";
import type { Config } from "../../state/config.ts";
import { defaultConfig } from "../../state/config_shape.ts";
import { findHome, type Home, scratchFolder } from "../../state/home.ts";
import type { Project } from "../../state/project.ts";
import { removeAbandonedScratch } from "../../history/prune_job.ts";
import { type Finding, warning } from "../../core/finding.ts";

/** No such program exists. The scratch config has the rail refuse it, so that no real danger need be named. */
export const FORBIDDEN_COMMAND = "rouse-doctor-forbidden now";

const PERSONAL_FILES = [["soul", "core.md"], ["now.md"], ["context.json"]];

export interface Scratch {
  folder: string;
  home: Home;
  /** A registered project that is made up, like the conversation in it. */
  sample: string;
}

/** Below the real state where there is one, since it will hold a copy of that. Clears what a killed run left. */
export function makeScratchFolder(real: Home): string {
  const parent = scratchFolder(real);
  if (factsOf(real.state)?.kind !== "folder" || !isWritable(parent)) return makeTemporaryFolder("rouse-doctor-");
  removeAbandonedScratch(real);
  const folder = join(parent, `rouse-doctor-${randomId()}`);
  makeFolder(folder);
  return realPath(folder)!;
}

/** With `project`, its stored threads and handoffs are copied too. */
export function makeScratch(folder: string, real: Home, config: Config, project?: Project): Scratch {
  const home = findHome(join(folder, "home"));
  const sample = join(folder, "shop");
  writeAtomically(join(sample, "AGENTS.md"), STORY_RULES);
  writeAtomically(join(sample, ".git", "HEAD"), `ref: refs/heads/${STORY_BRANCH}\n`);
  writeAtomically(home.configFile, JSON.stringify(harmless(config, sample)));
  // While this file is there, the checks under ~/.codialectic are not looked at.
  writeAtomically(join(home.root, "hooks", "session_start.json"), '{"hooks":[]}');
  for (const path of PERSONAL_FILES) copyFile(join(real.root, ...path), join(home.root, ...path));
  if (project) copyState(real, home, project);
  return { folder, home, sample };
}

/** A folder that cannot be removed is worth a warning, not the report. */
export function removeScratch(folder: string): Finding[] {
  try {
    remove(folder);
    return [];
  } catch (error) {
    return [warning(`A scratch copy of Rouse's files is left behind: ${messageOf(error)}.`, `Delete ${folder}.`)];
  }
}

// Key by key, so that a later setting that names a command stays out until it is listed here.
function harmless({ projects, reflexes, rules, wake, thread }: Config, sample: string): Config {
  const defaults = defaultConfig();
  return {
    ...defaults,
    rules,
    wake,
    thread,
    projects: { ...projects, [sample]: { root: sample } },
    reflexes: { ...reflexes, voice: false, update: false },
    guard: { ...defaults.guard, deny: [FORBIDDEN_COMMAND] },
  };
}
