import type { Command, Input } from "../cli/command.ts";
import { UsageError } from "../platform/errors.ts";
import { print } from "../cli/output.ts";
import { didYouMean } from "../platform/suggest.ts";
import { Changes } from "../edit/changes.ts";
import { HOST_NAMES, loadSetups } from "./install/choose_hosts.ts";
import { removeDirectives } from "./install/directive.ts";
import { placesOf, uninstallExtras } from "./install/extras.ts";
import { applyOrShow, staging } from "./install/report.ts";
import { exists, realPath, remove } from "../platform/files.ts";
import { asObject, asText } from "../platform/json.ts";
import { resolve } from "../platform/path.ts";
import { expandHome, tildePath, WORKING_DIRECTORY } from "../platform/system.ts";
import { eraseRepositoriesBelow } from "../history/erase.ts";

export const command: Command = {
  summary: "Remove Rouse's entries from the hosts, or deregister a project",
  operands: "[HOST...]",
  operandChoices: HOST_NAMES,
  details: "Only what install added is removed. Your config, your own files and the backups always stay.",
  flags: {
    "project": { value: "NAME", repeats: true, about: "Deregister this project and leave the hosts wired" },
    "purge": { about: "Also erase the stored state: all of it, or that of the projects named" },
    "dry-run": { about: "Show the diff and write nothing" },
  },
  examples: [
    ["rouse uninstall", "Unwire every host and keep the stored threads"],
    ["rouse uninstall --project shop --purge", "Deregister one project and erase its threads"],
  ],

  async run(input) {
    const { home } = input;
    const changes = new Changes(home);
    const dryRun = input.has("dry-run");
    const roots = await staging(() => input.values("project").map((name) => deregister(changes, name)));
    const notes = roots.length > 0 && input.words.length === 0 ? [] : await staging(() => unwire(changes, input));
    applyOrShow(changes, dryRun);
    for (const note of notes) print(note);

    if (!exists(home.state)) return;
    if (!input.has("purge")) return print(`Stored state stays in ${tildePath(home.state)}; --purge erases it.`);
    if (!dryRun && roots.length === 0) remove(home.state);
    if (!dryRun) { for (const root of roots) eraseRepositoriesBelow(home, root); }
    print(
      `${dryRun ? "Would erase" : "Erased"} the stored state of ${roots.map(tildePath).join(", ") || "every project"}.`,
    );
  },
};

async function unwire(changes: Changes, { words }: Input): Promise<string[]> {
  const notes: string[] = [];
  for (const { name, title, setup } of await loadSetups(words)) {
    try {
      notes.push(...(await setup.uninstall(changes)).map((note) => `${title}: ${note}`));
      uninstallExtras(changes, name, await placesOf(name));
    } catch (error) {
      // A broken file of a host that was never wired is none of our business.
      if (words.length > 0 || changes.receipt.hosts[name] || Object.keys(changes.receipt.hosts).length === 0) {
        throw error;
      }
    }
  }
  for (const name of words.length ? words : HOST_NAMES) delete changes.receipt.hosts[name];
  return notes;
}

/** By name or by folder. Returns the project's root. */
function deregister(changes: Changes, wanted: string): string {
  let root = "";
  changes.editJson(changes.home.configFile, { strict: false }, (document) => {
    const projects = asObject(document.get(["projects"]));
    const real = (path: string) => realPath(resolve(WORKING_DIRECTORY, expandHome(path))) ?? expandHome(path);
    const rootOf = (name: string) => real(asText(asObject(projects[name]).root) ?? name);
    const names = Object.keys(projects);
    const name = names.includes(wanted) ? wanted : names.find((candidate) => rootOf(candidate) === real(wanted));
    if (!name) {
      throw new UsageError(
        `There is no project "${wanted}".${didYouMean(wanted, names) || ` Registered: ${names.join(", ") || "none"}.`}`,
      );
    }
    root = rootOf(name);
    document.remove(["projects", name]);
  });
  for (const receipt of Object.values(changes.receipt.hosts)) removeDirectives(changes, receipt, root);
  return root;
}
