// `uninstall --project`: takes a project out of the config.
import { absolutePath } from "../../cli/paths.ts";
import type { Changes } from "../../edit/changes.ts";
import { hasTeamEntries, membershipFile } from "../../hosts/team.ts";
import { UsageError } from "../../platform/errors.ts";
import { exists, realPath } from "../../platform/files.ts";
import { asList, asObject, asText } from "../../platform/json.ts";
import { didYouMean } from "../../platform/suggest.ts";
import { expandHome } from "../../platform/system.ts";
import type { Config } from "../../state/config.ts";
import { repositoriesNamed } from "../../state/parent_folder.ts";
import { findProject } from "../../state/project.ts";
import { removeDirectives } from "./directive.ts";
import { portablePath } from "./register.ts";

/** By name or by folder. A team's repository would come back by itself, so it is declined too. Returns the root. */
export function deregister(changes: Changes, wanted: string, config: Config): string {
  let root = "";
  changes.editJson(changes.home.configFile, { strict: false }, (document) => {
    const projects = asObject(document.get(["projects"]));
    const real = (path: string) => realPath(absolutePath(path)) ?? expandHome(path);
    const rootOf = (name: string) => real(asText(asObject(projects[name]).root) ?? name);
    const names = Object.keys(projects);
    const name = names.includes(wanted) ? wanted : names.find((candidate) => rootOf(candidate) === real(wanted));
    const folder = name ? rootOf(name) : real(config.projects[wanted]?.root ?? wanted);
    const isJoined = exists(membershipFile(changes.home, folder));
    const isTeams = isJoined || hasTeamEntries(folder);
    if (!name && !isTeams) {
      const inner = findProject(config, repositoriesNamed(config, wanted)[0] ?? folder);
      if (inner && inner.worktree !== inner.root) {
        throw new UsageError(
          `${wanted} is covered by the parent folder ${inner.name}. To erase its work: rouse forget --project ${wanted}. ` +
            `To leave it out, run rouse uninstall --project ${inner.name} and register the others.`,
        );
      }
      const known = Object.keys(config.projects);
      throw new UsageError(
        `There is no project "${wanted}".${didYouMean(wanted, known) || ` Registered: ${known.join(", ") || "none"}.`}`,
      );
    }
    root = folder;
    if (name) document.remove(["projects", name]);
    if (isTeams) {
      document.set(["team", "declined"], [
        ...new Set([...asList(document.get(["team", "declined"])), portablePath(root)]),
      ]);
    }
  });
  for (const receipt of Object.values(changes.receipt.hosts)) removeDirectives(changes, receipt, root);
  return root;
}
