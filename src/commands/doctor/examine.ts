// The whole examination: the settings, the projects, and each host that Rouse is wired into.
import { checkoutAround } from "../../cli/paths.ts";
import type { Host } from "../../hosts/host.ts";
import { reviewAll } from "../../reflexes/reviews.ts";
import { factsOf } from "../../platform/files.ts";
import { join } from "../../platform/path.ts";
import { expandHome, tildePath, withEnvironment, WORKING_DIRECTORY } from "../../platform/system.ts";
import { type Config, loadConfig, type LoadedConfig } from "../../state/config.ts";
import { type Home, isSwitchedOff } from "../../state/home.ts";
import { findProject, livingProjects, type Project, withProject } from "../../state/project.ts";
import { examineHost, type HostReport } from "./examine_host.ts";
import { attempt, distinct, fault, type Finding, unchecked, warning } from "../../core/finding.ts";
import { swallowedErrors } from "./past_failures.ts";
import { findWired, type Wired } from "./wired.ts";
import { isWritable } from "../../platform/replace.ts";
import { childrenOf } from "../../platform/walk.ts";
import { withTeamProjects } from "../../hosts/team.ts";
import { findMove } from "../../history/moved_repository.ts";
import { defaultRegistration } from "../install/register.ts";

export interface Examination {
  /** The folder in which a start was tried. */
  folder: string;
  project?: string;
  hosts: HostReport[];
  /** The findings that are not about a particular host. */
  findings: Finding[];
}

/** Writes only below `scratch`. */
export async function examine(home: Home, hosts: Host[], scratch: string): Promise<Examination> {
  const loaded = await loadConfig(home);
  loaded.config = withTeamProjects(loaded.config, home, WORKING_DIRECTORY);
  const findings = settingsFindings(loaded, home);
  const noteAbout = (what: string) => (error: unknown) => void findings.push(unchecked(what, error));
  const top = checkoutAround(WORKING_DIRECTORY)?.root ?? WORKING_DIRECTORY;
  const wired: Wired[] = [];
  for (const host of hosts) wired.push(...await findWired(host, home, top).catch(noteAbout(host.title)) ?? []);

  const config = wired.flatMap(({ folders }) => folders).reduce(withProject, loaded.config);
  const here = findProject(config, WORKING_DIRECTORY);
  const projects = livingProjects(config);
  if (here && !projects.some(({ worktree }) => worktree === here.worktree)) projects.push(here);
  if (wired.length === 0) findings.push(notInstalled(hosts));
  else findings.push(...unregisteredFindings(config, here));

  const installation = { home, config: loaded.config, projects: [] };
  const reports: HostReport[] = [];
  // One host at a time, so that their timings do not disturb each other.
  for (const [index, each] of wired.entries()) {
    const report = await withEnvironment(
      each.environment,
      () => examineHost(each, installation, join(scratch, `${index}`)),
    )
      .catch(noteAbout(each.title));
    if (report) reports.push(report);
  }
  findings.push(
    ...deadRoots(config),
    ...await attempt("Moved repositories", () => strandedWork(home, here)),
    ...await attempt("The settings", () => reviewAll({ home, config, projects })),
    ...await attempt("The error log", () => swallowedErrors(home)),
  );
  return { folder: WORKING_DIRECTORY, project: here?.name, hosts: reports, findings: distinct(findings) };
}

function settingsFindings({ unreadable, problems }: LoadedConfig, home: Home): Finding[] {
  const findings = problems.map((problem) =>
    fault(`The config has a mistake: ${problem}`, "Correct it, or remove it.")
  );
  if (unreadable) findings.push(fault(`The config cannot be read: ${unreadable}.`, `Repair ${home.configFile}.`));
  if (isSwitchedOff()) {
    findings.push(fault("ROUSE_OFF is set, so every hook of a host started from here is disabled.", "Unset it."));
  }
  return findings;
}

function deadRoots({ projects }: Config): Finding[] {
  return Object.entries(projects).filter(([, { root }]) => !root || factsOf(expandHome(root))?.kind !== "folder")
    .map(([name, { root }]) =>
      fault(
        root ? `The folder of the project ${name} is gone: ${root}.` : `The project ${name} has no root.`,
        `Run rouse install --project ${name}=DIR if it has moved, or else rouse uninstall --project ${name}`,
      )
    );
}

async function strandedWork(home: Home, here: Project | undefined): Promise<Finding[]> {
  const move = here && await findMove(home, here);
  if (!move) return [];
  const rival = move.rival ? `, once ${tildePath(move.rival)} is no longer among your projects` : "";
  const message = `The threads and notes of ${tildePath(move.from)}, which is gone, have not followed this repository.`;
  return [warning(message, `Run rouse install here${rival}.`)];
}

function unregisteredFindings(config: Config, here: Project | undefined): Finding[] {
  const { projects, reflexes } = config;
  if (here || (reflexes.rules === false && reflexes.thread === false)) return [];
  const [repository] = defaultRegistration(config);
  if (Object.keys(projects).length === 0) {
    return [
      warning(
        "No project is registered, so no rules or thread will come back.",
        "Run rouse install in your repository.",
      ),
    ];
  }
  if (!repository) return [];
  const message = `${tildePath(repository.root)} is not registered, so no rules or thread will come back here.`;
  return [warning(message, "Run rouse install here.")];
}

/** The one failure that cannot reach the error log, which is in that folder. Call it before confinement. */
export function unwritableState({ state }: Home): Finding[] {
  const areas = childrenOf(state).filter((path) => factsOf(path)?.kind === "folder");
  const closed = [state, ...areas].find((folder) => !isWritable(join(folder, "trial")));
  return closed ? [fault(`Hooks cannot save anything in ${closed}.`, "Make it a folder that you may write to.")] : [];
}

function notInstalled(hosts: Host[]): Finding {
  const [where, name] = hosts.length === 1 ? [hosts[0]!.title, ` ${hosts[0]!.name}`] : ["any host", ""];
  return fault(`Rouse is not installed for ${where}.`, `Run rouse install${name} in your repository.`);
}
