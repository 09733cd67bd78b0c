// What the rail needs to know about the place of a command: home, the project and the branch.
import type { Access } from "../../platform/confine.ts";
import { realPath } from "../../platform/files.ts";
import { findCheckout, readBranch } from "../../platform/git.ts";
import { basename, join } from "../../platform/path.ts";
import { env, userHome } from "../../platform/system.ts";
import type { Project } from "../../state/project.ts";
import { type Landmarks, locate, zoneOf } from "./places.ts";
import type { Setting } from "./step.ts";

export interface Site {
  /** The one file that `setting` reads: git's HEAD. */
  access: Access;
  setting(): Setting;
}

/** Call it before confinement: like the project resolver, it resolves links and looks for `.git` above. */
export function findSite(cwd: string, project: Project | undefined, launchFolder: string = cwd): Site {
  const checkout = findCheckout(realPath(cwd) ?? cwd);
  const marks = userLandmarks(cwd);
  const zoneFor = (folder: string) => zoneOf(placeOf(folder), "/", marks);

  const isFit = (folder: string | undefined) => folder !== undefined && !["home", "root"].includes(zoneFor(folder));

  // Outside every registered project its repository stands in for one, or else the folder where the agent began.
  const standIn = () => {
    const repositories = [findCheckout(realPath(launchFolder) ?? launchFolder)?.root, checkout?.root];
    const isPlain = zoneFor(launchFolder) === "outside" && zoneFor(join(launchFolder, "below")) !== "temporary";
    return repositories.find(isFit) ?? (isPlain ? launchFolder : undefined);
  };
  const root = isFit(project?.worktree) ? project?.worktree : standIn();
  const known = {
    ...marks,
    cwd: placeOf(cwd),
    project: root && placeOf(root),
    user: env("USER") ?? env("USERNAME") ?? (marks.home && basename(marks.home)),
  };
  return {
    access: { read: checkout ? [join(checkout.gitDir, "HEAD")] : [] },
    setting: () => ({
      ...known,
      checkout: checkout && { root: locate(checkout.root, "/"), branch: readBranch(checkout) },
    }),
  };
}

function userLandmarks(cwd: string): Landmarks {
  const chosen = env("TMPDIR") ?? env("TEMP");
  const home = userHome() && placeOf(userHome()!);
  const links = [cwd, userHome(), chosen, "/tmp"]
    .flatMap((folder): [string, string][] => folder ? [[locate(folder, "/"), placeOf(folder)]] : [])
    .filter(([link, target]) => link !== target);
  // TMPDIR=$HOME must not make scratch space of home.
  const isScratch = chosen && ["outside", "temporary"].includes(zoneOf(placeOf(chosen), "/", { home }));
  return { home, links, temporary: isScratch ? placeOf(chosen) : undefined };
}

function placeOf(folder: string): string {
  return locate(realPath(folder) ?? folder, "/");
}
