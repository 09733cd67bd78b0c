// `install --team` and `uninstall --team`: entries in the repository's own settings, the same for every colleague.
import type { Input } from "../../cli/command.ts";
import { print } from "../../cli/output.ts";
import { repositoryAround } from "../../cli/paths.ts";
import type { Changes } from "../../edit/changes.ts";
import type { Wiring } from "../../hosts/setup.ts";
import { type HookTable, reconcileHooks } from "../../hosts/shared/hook_groups.ts";
import { HOSTS } from "../../hosts/table.ts";
import { UsageError } from "../../platform/errors.ts";
import { realPath } from "../../platform/files.ts";
import { dirname, foldersUpFrom, isWithin, join } from "../../platform/path.ts";
import { findOnPath } from "../../platform/process.ts";
import { WORKING_DIRECTORY } from "../../platform/system.ts";
import { defaultConfig } from "../../state/config_shape.ts";
import { livingProjects, withProject } from "../../state/project.ts";
import { type ChosenHost, loadSetups } from "./choose_hosts.ts";
import { applyOrShow, printEntries, staging } from "./report.ts";
import { wiringFor } from "./wiring.ts";

type TeamHost = ChosenHost & { file: string; path: string };

export async function installTeam(input: Input, changes: Changes): Promise<void> {
  const { root, hosts } = await target(input, ["dry-run", "print"]);
  const wiring = teamWiring(changes, root);
  const tables = await Promise.all(hosts.map(({ setup }) => setup.print(wiring) as Promise<{ hooks: HookTable }>));
  if (input.has("print")) return printEntries(Object.fromEntries(hosts.map(({ name }, n) => [name, tables[n]])));
  await staging(() => hosts.forEach(({ path }, n) => rewire(changes, path, tables[n]!.hooks)));
  applyOrShow(changes, input.has("dry-run"));
  print([
    `\nCommit ${hosts.map(({ file }) => file).join(" and ")}. The entries call rouse from PATH.`,
    "A colleague who has it needs no install, and is told once what is stored. For the others they do nothing.",
    ...hosts.flatMap(({ title, setup }) => setup.teamNote ? `${title}: ${setup.teamNote}` : []),
    ...(findOnPath("rouse") ? [] : ["rouse is not on your own PATH, so they do nothing for you yet."]),
  ].join("\n"));
}

export async function uninstallTeam(input: Input, changes: Changes): Promise<void> {
  const { hosts } = await target(input, ["dry-run"]);
  await staging(() => {
    for (const { path } of hosts) {
      const [before, isKnown] = [changes.read(path), changes.receipt.files[path]?.written !== undefined];
      rewire(changes, path, {});
      // Only whoever installed them has a record of the file before. For a colleague, what is left empty goes.
      const after = changes.read(path);
      if (!isKnown && after !== before && after?.replace(/\s/g, "") === "{}") changes.write(path, undefined);
    }
  });
  applyOrShow(changes, input.has("dry-run"));
}

function rewire(changes: Changes, path: string, hooks: HookTable): void {
  changes.receiptFor(path).team = true;
  changes.editJson(path, { strict: true }, (document) => reconcileHooks(document, hooks));
}

async function target(input: Input, allowed: string[]): Promise<{ root: string; hosts: TeamHost[] }> {
  const other = input.flags.find((flag) => !["team", "home", ...allowed].includes(flag));
  if (other) throw new UsageError(`--${other} is a personal choice, so it does not go with --team.`);
  const root = repositoryAround(WORKING_DIRECTORY);
  if (!root) throw new UsageError("Run --team in the team's git repository.");

  const able = HOSTS.filter(({ teamFile }) => teamFile);
  const chosen = await loadSetups(input.words.length ? input.words : able.map(({ name }) => name));
  const hosts = chosen.map((host) => {
    const file = able.find(({ name }) => name === host.name)?.teamFile;
    if (!file) {
      throw new UsageError(`--team works with ${able.map(({ name }) => name).join(" and ")}, not ${host.name}.`);
    }
    const path = join(root, file);
    const real = realPath(path) ?? foldersUpFrom(dirname(path)).map(realPath).find(Boolean)!;
    if (!isWithin(root, real)) throw new Error(`${path} leads outside the repository, so nothing was changed.`);
    return { ...host, file, path };
  });
  return { root, hosts };
}

// The entries must not depend on this user's config, home, tiers or executable path.
function teamWiring({ home }: Changes, root: string): Wiring {
  const config = withProject(defaultConfig(), root);
  const choices = { binary: "rouse", named: false, mcp: false, resident: false, directives: false, skills: false };
  const installation = { home, config, projects: livingProjects(config) };
  const impersonal = { ...installation, config: { ...config, reflexes: { briefing: false, wake: false } } };
  return {
    ...wiringFor(installation, choices),
    portable: "team",
    homeArguments: [],
    layout: wiringFor(impersonal, choices).layout,
  };
}
