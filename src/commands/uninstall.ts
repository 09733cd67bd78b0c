import type { Command } from "../cli/command.ts";
import { HOST_NAMES } from "../hosts/setups.ts";
import { UsageError } from "../platform/errors.ts";
import { print } from "../cli/output.ts";
import { Changes } from "../edit/changes.ts";
import { loadSetups } from "./install/choose_hosts.ts";
import { deregister } from "./install/deregister.ts";
import { uninstallExtras } from "./install/extras.ts";
import { applyOrShow, staging } from "./install/report.ts";
import { exists, remove } from "../platform/files.ts";
import { tildePath, withEnvironment } from "../platform/system.ts";
import { eraseEverything } from "../history/erase.ts";
import { projectEraser } from "../history/erase_project.ts";
import { lockInstallation } from "../edit/lock.ts";
import { otherInstalledFolders } from "../hosts/installed_folders.ts";
import { hostTitle } from "../hosts/table.ts";
import { hasTeamEntries, membershipFile, withTeamProjects } from "../hosts/team.ts";
import { loadConfig } from "../state/config.ts";
import { uninstallTeam } from "./install/team.ts";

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
