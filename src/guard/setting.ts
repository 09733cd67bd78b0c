// What the rail needs to know about the place of a command: home, the project and the branch.
import type { Access } from "../platform/confine.ts";
import { realPath } from "../platform/files.ts";
import { findCheckout, readBranch } from "../platform/git.ts";
import { basename, join } from "../platform/path.ts";
import { env, userHome } from "../platform/system.ts";
import type { Project } from "../state/project.ts";
import { locate, zoneOf } from "./places.ts";
import type { Setting } from "./step.ts";

export interface Site {
  /** The one file that `setting` reads: git's HEAD. */
  access: Access;
  setting(): Setting;
}

/** Call it before confinement: like the project resolver, it looks for `.git` in the folders above. */
export function findSite(cwd: string, project: Project | undefined, launchFolder?: string): Site {
  const real = realPath(cwd) ?? cwd;
  const checkout = findCheckout(real);
  const realHome = userHome() && realPath(userHome()!);
  // Commands spell paths from $HOME, which may be a link, while hosts and git give real paths.
  const place = (path: string) => {
    const located = locate(path, "/");
    const [from, to] = realHome ? [locate(realHome, "/"), locate(userHome()!, "/")] : ["", ""];
    return from && `${located}/`.startsWith(`${from}/`) ? to + located.slice(from.length) : located;
  };
  const home = userHome() && locate(userHome()!, "/");
  const chosen = env("TMPDIR") ?? env("TEMP");
  const temporary = chosen && zoneOf(place(chosen), "/", { home }) === "outside" ? place(chosen) : undefined;

  // Outside every registered project, the repository stands in for one, or else the folder where the agent began.
  const launched = launchFolder && (realPath(launchFolder) ?? launchFolder);
  const repositories = [project?.worktree, launched && findCheckout(launched)?.root, checkout?.root];
  const zoneFor = (folder: string) => zoneOf(place(folder), "/", { home, temporary });
  const root = repositories.find((folder) => folder && !["home", "root"].includes(zoneFor(folder))) ??
    [launched, real].find((folder) =>
      folder && zoneFor(folder) === "outside" && place(folder) !== (temporary ?? "/tmp")
    );

  return {
    access: { read: checkout ? [join(checkout.gitDir, "HEAD")] : [] },
    setting: () => ({
      cwd: place(real),
      home,
      user: env("USER") ?? env("USERNAME") ?? (home && basename(home)),
      temporary,
      project: root ? place(root) : undefined,
      checkout: checkout && { root: place(checkout.root), branch: readBranch(checkout) },
    }),
  };
}
