// Where a hook call finds itself. Its project is a registered one, the one that `--project` names, or a team's repository.
import type { Call } from "../core/event.ts";
import type { Scene } from "../core/reflex.ts";
import { type Membership, membershipFile, memberships, teamRootOf } from "../hosts/team.ts";
import { realPath } from "../platform/files.ts";
import { findCheckout } from "../platform/git.ts";
import { isWithin, resolve } from "../platform/path.ts";
import { typedCommand } from "../platform/quote.ts";
import { expandHome, tildePath, userHome, WORKING_DIRECTORY } from "../platform/system.ts";
import type { Config } from "../state/config.ts";
import { homeArguments } from "../state/home.ts";
import { findProject, type Project, withProject } from "../state/project.ts";
import { save } from "../state/store.ts";
import type { HookOptions } from "./options.ts";

/** `teamRoot` is set if the project is a team's repository. */
export type TeamScene = Scene & { teamRoot?: string };

/** Gives the scene its project. Call it before confinement, while the folders above can still be looked at. */
export function locate(scene: TeamScene, options: HookOptions): void {
  const { call } = scene;
  if (options.project) scene.config = withProject(scene.config, folderOfFlag(options.project, call));
  scene.project = projectOf(call, scene.config);
  scene.teamRoot = scene.project ? undefined : teamRoot(scene, options.team === true);
  if (scene.teamRoot === undefined) return;
  scene.config = withProject(scene.config, scene.teamRoot);
  scene.project = projectOf(call, scene.config);
}

/** A hook's own folder follows the agent's `cd`, so `.` is the repository in which the host was started. */
function folderOfFlag(flag: string, { launchFolder = WORKING_DIRECTORY }: Call): string {
  const folder = resolve(launchFolder, expandHome(flag));
  const top = /^\.[\\/]?$/.test(flag) ? findCheckout(realPath(folder) ?? folder)?.root : undefined;
  return top && top !== realPath(userHome() ?? "") ? top : folder;
}

function projectOf({ cwd, launchFolder, workspaces = [] }: Call, config: Config): Project | undefined {
  const [here, ...others] = new Set([cwd, launchFolder ?? cwd, ...workspaces]);
  const project = findProject(config, here!);
  if (project && project.worktree === project.root) return project;
  const outer = others.map((folder) => findProject(config, folder)).find(Boolean);
  // An agent that steps into a clone inside its repository is still working on that repository.
  const isNestedClone = project && outer?.checkout && outer.repository !== project.repository &&
    isWithin(outer.worktree, project.worktree);
  return isNestedClone ? outer : project ?? outer;
}

/**
 * A committed entry vouches for its repository, since the user has trusted the host to run it. Other entries count a
 * team's repository only once that has happened.
 */
function teamRoot({ call, config, home, conversation }: Scene, isTeamEntry: boolean): string | undefined {
  const folder = call.launchFolder ?? call.turnFolder ?? call.cwd;
  if (isTeamEntry) return teamRootOf(folder, config) ?? teamRootOf(WORKING_DIRECTORY, config);
  // The start that writes a membership runs beside this one, whose entries must all see the same.
  const isRacing = ({ firstConversation }: Membership) =>
    firstConversation === conversation && call.events.some(({ kind }) => kind === "start");
  const joined = memberships(home, config).filter((each) => !isRacing(each)).map(({ root }) => root);
  const known = joined.length === 0 ? undefined : projectOf(call, joined.reduce(withProject, config));
  return known && teamRootOf(folder, config) === known.root ? known.root : undefined;
}

/** Returns what the user is told, once for each repository. */
export function joinTeam(root: string, { home, config, conversation, afterAnswer }: Scene): string {
  const membership: Membership = { root, firstConversation: conversation };
  afterAnswer.push(() => save(membershipFile(home, root), membership));
  const stored = config.reflexes.thread === false
    ? "It stores none of what you say."
    : `It keeps redacted quotes, commands and file names from your conversations here in ${tildePath(home.state)}, ` +
      "for you alone, and sends nothing anywhere.";
  const decline = typedCommand(["rouse", "uninstall", "--project", root, "--purge", ...homeArguments(home)]);
  return `This repository's settings run Rouse, which brings back the rules and your work after a compaction. ${stored} ` +
    `To decline and erase that: ${decline}`;
}
