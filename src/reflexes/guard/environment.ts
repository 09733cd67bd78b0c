// What the rail needs to know about the place of a command: home, the project and the branch.
import type { Access } from "../../platform/confine.ts";
import { exists, realPath } from "../../platform/files.ts";
import { type Checkout, commitOf, findCheckout, findInnermostCheckout, readBranch } from "../../platform/git.ts";
import { basename, join } from "../../platform/path.ts";
import { env, userHome } from "../../platform/system.ts";
import type { Project } from "../../state/project.ts";
import type { Disk, Environment } from "./invocation.ts";
import { type KnownFolders, locate, zoneOf } from "./places.ts";

export interface FoundEnvironment {
  /** What `read` needs: git's HEAD and, for a few commands, the checkout. */
  access: Access;
  read(): Environment;
}

/** Only the verdicts on these depend on which files, branches and inner checkouts there are. */
const NEEDS_DISK = ["push", "checkout", ".env", ".dev.vars", "--overwrite", "create"];

/** Call it before confinement: like the project resolver, it resolves links and looks for `.git` above. */
export function findEnvironment(
  line: string,
  cwd: string,
  project: Project | undefined,
  launchFolder: string = cwd,
): FoundEnvironment {
  const here = realPath(cwd) ?? cwd;
  const checkout = findInnermostCheckout(here);
  const folders = userFolders(cwd);
  const zoneFor = (folder: string) => zoneOf(placeOf(folder), "/", folders);
  const isFit = (folder: string | undefined) => folder !== undefined && !["home", "root"].includes(zoneFor(folder));

  // Outside every registered project its repository stands in for one, or else the folder where the agent began.
  const standIn = () => {
    const repositories = [realPath(launchFolder) ?? launchFolder, here].map((folder) => findCheckout(folder)?.root);
    const isPlain = zoneFor(launchFolder) === "outside" && zoneFor(join(launchFolder, "below")) !== "temporary";
    return repositories.find(isFit) ?? (isPlain ? launchFolder : undefined);
  };
  const root = isFit(project?.worktree) ? project?.worktree : standIn();
  const known = {
    ...folders,
    cwd: placeOf(cwd),
    project: root && placeOf(root),
    user: env("USER") ?? env("USERNAME") ?? (folders.home && basename(folders.home)),
  };
  const needsDisk = NEEDS_DISK.some((word) => line.includes(word));
  const gitPaths = checkout ? ["HEAD", "reftable"].map((name) => join(checkout.gitDir, name)) : [];
  const wider = [root, checkout?.commonDir, isFit(checkout?.root) ? checkout?.root : undefined];
  return {
    access: { read: needsDisk ? [...gitPaths, ...wider.flatMap((path) => path ?? [])] : gitPaths },
    read: () => ({
      ...known,
      checkout: checkout && describe(checkout),
      disk: needsDisk ? diskAround(checkout) : undefined,
    }),
  };
}

function describe(checkout: Checkout): Environment["checkout"] {
  return { root: locate(checkout.root, "/"), branch: readBranch(checkout) };
}

/** What confinement hides reads as missing. */
function diskAround(own: Checkout | undefined): Disk {
  const native = (located: string) => located.replace(/^\/(?=[a-z]:)/, "");
  return {
    exists: (located) => exists(native(located)),
    hasBranch: (name) => own !== undefined && !name.includes("..") && commitOf(own, name) !== undefined,
    checkoutAt(located) {
      const checkout = findInnermostCheckout(native(located));
      return checkout && describe(checkout);
    },
  };
}

function userFolders(cwd: string): KnownFolders {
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
