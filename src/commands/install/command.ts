import type { Command, Input } from "../../cli/command.ts";
import { HOST_NAMES } from "../../hosts/setups.ts";
import { UsageError } from "../../platform/errors.ts";
import { afterInstall } from "./after.ts";
import { Changes } from "../../edit/changes.ts";
import { lockInstallation } from "../../edit/lock.ts";
import { type ChosenHost, loadSetups, versionWarning } from "./choose_hosts.ts";
import { configure, parseOnly } from "./configure.ts";
import { explain } from "./explain.ts";
import { EXTRAS, extrasFor, installExtras } from "./extras.ts";
import type { HostReceipt } from "../../edit/receipt.ts";
import { parseRegistration } from "./register.ts";
import { installTeam } from "./team.ts";
import { applyOrShow, printEntries, staging } from "./report.ts";
import { stablePath, wiringFor } from "./wiring.ts";
import { tildePath, WORKING_DIRECTORY } from "../../platform/system.ts";
import { loadConfig } from "../../state/config.ts";
import { findProject, livingProjects } from "../../state/project.ts";
import { SOURCE_RULE, sourceOf } from "../../reflexes/update/fetch.ts";
import { factsOf } from "../../platform/files.ts";
import { dirname, resolve } from "../../platform/path.ts";
import { withMovedNames } from "./moves.ts";
import { hostsAndFolders } from "./operands.ts";

const RESIDENT_NOTE = "The safety rail now runs in the MCP server, and shell commands go unchecked while that is not " +
  "running, so restart any open session. To go back: rouse install --without resident";

export const command: Command = {
  summary: "Register projects and wire the hosts' hooks",
  operands: "[HOST...]",
  operandChoices: HOST_NAMES,
  details:
    "By default: the hosts found on this machine, and the repository that you are in. It never prompts, keeps\n" +
    "everything else in the hosts' files, and can be run again at any time, as after moving the binary.\n" +
    `Hosts: ${HOST_NAMES.join(", ")}`,
  flags: {
    "project": { value: "[NAME=]DIR", repeats: true, about: "A repository, or a parent folder of many" },
    "only": { value: "REFLEX,...", repeats: true, about: "Switch on just these reflexes, from now on; all undoes it" },
    "updates": { value: "URL|FILE", about: "Check this VERSION file once a day; without a URL Rouse uses no network" },
    "team": { about: "Write entries for Claude Code and Codex into this repository's settings, to be committed" },
    "mcp": { about: "Also register rouse mcp with the hosts that have hooks" },
    "resident": {
      about: "Run the safety rail in that server: faster, but off while it is down",
    },
    "directives": { about: "Add a reload rule to CLAUDE.md or the like, for each host named" },
    "skills": { about: "Bring the skills back after --without skills" },
    "without": { choices: EXTRAS, repeats: true, about: "Take one of these out, from now on" },
    "dry-run": { about: "Show the diff and write nothing" },
    "print": { about: "Print the hook entries as JSON and write nothing" },
  },
  examples: [
    ["rouse install", "This repository, on every host found"],
    ["rouse install codex --project shop=~/code/shop --project ~/code/blog", "Two projects, on Codex"],
    ["rouse install --project ~/code", "Every repository below that folder, later ones too"],
    ["rouse install --team", "Set up every colleague who has rouse, with one commit"],
    ["rouse install --only rules --dry-run", "What reloading the rules alone would change"],
    ["rouse install cursor", "Also writes .cursor/rules/rouse.mdc here, because the host is named"],
  ],

  async run(input) {
    if (!input.has("dry-run") && !input.has("print")) lockInstallation(input.home);
    const changes = new Changes(input.home);
    if (input.has("team")) return installTeam(input, changes);
    const { named, folders } = hostsAndFolders(input);
    const hosts = await chooseHosts(named, changes);
    const edits = {
      projects: await withMovedNames(input.home, folders.map(parseRegistration)),
      only: parseOnly(input.values("only")),
      updateUrl: updateSource(input.value("updates")),
    };
    const { config, names, notes } = await staging(() => configure(changes, hosts, edits));
    const here = edits.projects.length ? undefined : findProject(config, WORKING_DIRECTORY)?.name;
    const projects = livingProjects(config).filter(({ name }) => names.includes(name) || name === here);
    const { admin } = (await loadConfig(input.home)).config;
    const installation = { home: input.home, config: { ...config, admin }, projects };
    const binary = changes.receipt.binary = await stablePath(changes.receipt);
    const switches = switchesIn(input);
    const plans = hosts.map((host) => {
      const extras = extrasFor(host.places, Object.assign(changes.receipt.hosts[host.name] ??= {}, switches));
      return { host, wiring: wiringFor(installation, { binary, named: input.words.includes(host.name), ...extras }) };
    });
    if (input.has("resident") && !plans.some(({ wiring }) => wiring.resident)) {
      throw new UsageError(
        `--resident does not work with ${hosts.map(({ title }) => title).join(" or ")}. Leave it out.`,
      );
    }

    if (input.has("print")) {
      const entries = plans.map(async ({ host, wiring }) => [host.name, await host.setup.print(wiring)]);
      return printEntries(Object.fromEntries(await Promise.all(entries)));
    }
    for (const { host, wiring } of plans) {
      const hostNotes = [
        ...await staging(() => host.setup.install(wiring, changes)),
        ...await staging(() => installExtras(changes, host.name, host.places, wiring, installation)),
        await versionWarning(host),
      ];
      notes.push(...hostNotes.flatMap((note) => note ? `${host.title}: ${note}` : []));
    }
    if (input.has("resident")) notes.push(RESIDENT_NOTE);
    const parents = new Set(edits.projects.map(({ root }) => dirname(root)));
    if (edits.projects.length > 2 && parents.size === 1) {
      const parent = tildePath([...parents][0]!);
      notes.push(`One parent folder covers all its repositories, later ones too: rouse install --project ${parent}`);
    }
    const isNews = changes.pending.length > 0;
    applyOrShow(changes, input.has("dry-run"));
    if (!input.has("dry-run")) notes.unshift(...await afterInstall(installation));
    await explain(installation, hosts, notes, isNews);
  },
};

async function chooseHosts(names: string[], { receipt }: Changes): Promise<ChosenHost[]> {
  const hosts = (await loadSetups(names)).filter(({ name, setup }) =>
    names.length || receipt.hosts[name] || setup.isPresent()
  );
  if (hosts.length === 0) {
    throw new UsageError(`No agent host was found. Name one, as in rouse install ${HOST_NAMES[0]}.`);
  }
  return hosts;
}

/** The extras that this command line switches on or off. */
function switchesIn(input: Input): HostReceipt {
  const without = input.values("without");
  // A resident rail cannot stay without its server.
  const off = EXTRAS.filter((extra) => without.includes(extra) || (extra === "resident" && without.includes("mcp")));
  const on = EXTRAS.filter((extra) => input.has(extra));
  const both = on.find((extra) => off.includes(extra));
  if (both) {
    throw new UsageError(`--${both} and --without ${without.includes(both) ? both : "mcp"} contradict each other.`);
  }
  return Object.fromEntries([...on, ...off].map((extra) => [extra, on.includes(extra)]));
}

function updateSource(typed: string | undefined): string | undefined {
  if (typed === undefined || sourceOf(typed)) return typed;
  const path = resolve(WORKING_DIRECTORY, typed);
  if (factsOf(path)?.kind === "file") return path;
  throw new UsageError(`--updates ${typed}: give ${SOURCE_RULE}.`);
}
