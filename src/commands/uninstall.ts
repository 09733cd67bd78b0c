import type { Command } from "../cli/command.ts";
import { absolutePath } from "../cli/paths.ts";
import { HOST_NAMES } from "../hosts/setups.ts";
import { UsageError } from "../platform/errors.ts";
import { print } from "../cli/output.ts";
import { didYouMean } from "../platform/suggest.ts";
import { Changes } from "../edit/changes.ts";
import { loadSetups } from "./install/choose_hosts.ts";
import { removeDirectives } from "./install/directive.ts";
import { uninstallExtras } from "./install/extras.ts";
import { applyOrShow, staging } from "./install/report.ts";
import { exists, realPath, remove } from "../platform/files.ts";
import { asList, asObject, asText } from "../platform/json.ts";
import { expandHome, tildePath, withEnvironment } from "../platform/system.ts";
import { eraseEverything } from "../history/erase.ts";
import { projectEraser } from "../history/erase_project.ts";
import { lockInstallation } from "../edit/lock.ts";
import { otherInstalledFolders } from "../hosts/installed_folders.ts";
import { hostTitle } from "../hosts/table.ts";
import { hasTeamEntries, membershipFile, withTeamProjects } from "../hosts/team.ts";
import { type Config, loadConfig } from "../state/config.ts";
import { portablePath } from "./install/register.ts";
import { uninstallTeam } from "./install/team.ts";
import { repositoriesNamed } from "../state/parent_folder.ts";
import { findProject } from "../state/project.ts";

export const command: Command = {
  summary: "Remove Rouse's entries from the hosts, or deregister a project",
  operands: "[HOST...]",
  operandChoices: HOST_NAMES,
  details:
    "Only what install added is removed, from every folder that it was installed in. Your own files always stay.",
  flags: {
    "project": { value: "NAME", repeats: true, about: "Deregister or decline this project, and leave the hosts wired" },
    "team": { about: "Remove the entries that install --team wrote into this repository" },
    "purge": { about: "Also erase the stored state and the backups, or the state of the projects named" },
    "dry-run": { about: "Show the diff and write nothing" },
  },
  examples: [
    ["rouse uninstall", "Unwire every host and keep the stored threads"],
    ["rouse uninstall --project shop --purge", "Deregister one project and erase its threads"],
  ],

  async run(input) {
    const { home, words } = input;
    const [dryRun, purge] = [input.has("dry-run"), input.has("purge")];
    if (!dryRun) lockInstallation(home);
    const changes = new Changes(home);
    if (input.has("team")) return uninstallTeam(input, changes);
    const config = withTeamProjects((await loadConfig(home)).config, home);
    const roots = await staging(() => input.values("project").map((name) => deregister(changes, name, config)));
    const notes = roots.length > 0 && words.length === 0 ? [] : await staging(() => unwire(changes, words));
    const purgesAll = purge && roots.length === 0;
    if (purgesAll) prepareToPurge(changes);
    applyOrShow(changes, dryRun);
    for (const note of notes) print(note);
    for (const root of dryRun ? [] : roots) {
      remove(membershipFile(home, root));
      if (hasTeamEntries(root)) {
        print(`The committed entries in ${tildePath(root)} now run only the safety rail for you.`);
      }
    }

    if (!purge) {
      if (exists(home.state)) print(`Stored state stays in ${tildePath(home.state)}; --purge erases it.`);
      return;
    }
    if (!dryRun) {
      const { config } = await loadConfig(home);
      for (const root of roots) projectEraser(home, config, root)();
      if (purgesAll) {
        eraseEverything(home);
        remove(home.backups);
      }
    }
    const whose = purgesAll ? "every project, and the backups" : roots.map(tildePath).join(", ");
    print(`${dryRun ? "Would erase" : "Erased"} the stored state of ${whose}.`);
  },
};

async function unwire(changes: Changes, names: string[]): Promise<string[]> {
  const notes: string[] = [];
  const wired = Object.keys(changes.receipt.hosts);
  for (const { name, title, setup, places } of await loadSetups(names)) {
    const unwireFolder = () => {
      notes.push(...setup.uninstall(changes).map((note) => `${title}: ${note}`));
      uninstallExtras(changes, name, places);
    };
    try {
      unwireFolder();
      for (const { environment } of await otherInstalledFolders(name, setup, changes.receipt)) {
        await withEnvironment(environment, unwireFolder);
      }
    } catch (error) {
      // A broken file of a host that was never wired is none of our business.
      if (names.length > 0 || wired.includes(name) || wired.length === 0) throw error;
    }
  }
  for (const name of names.length ? names : HOST_NAMES) delete changes.receipt.hosts[name];
  return [...new Set(notes)];
}

// All hosts share one store, so it can go only with the last of them.
function prepareToPurge(changes: Changes): void {
  const remaining = Object.keys(changes.receipt.hosts).map(hostTitle);
  if (remaining.length > 0) {
    throw new UsageError(
      `The stored state is still in use by ${remaining.join(", ")}, so nothing was changed. Leave out --purge, ` +
        "or name no host to remove Rouse from all of them.",
    );
  }
  changes.makesBackups = false;
  for (const file of Object.values(changes.receipt.files)) delete file.backup;
}

/** By name or by folder. A team's repository would come back by itself, so it is declined too. Returns the root. */
function deregister(changes: Changes, wanted: string, config: Config): string {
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
