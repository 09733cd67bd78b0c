// The part of `install` that edits Rouse's own config.
import { UsageError } from "../../platform/errors.ts";
import { didYouMean } from "../../platform/suggest.ts";
import { exists, realPath } from "../../platform/files.ts";
import { asObject } from "../../platform/json.ts";
import { tildePath, WORKING_DIRECTORY } from "../../platform/system.ts";
import { messageOf } from "../../platform/text.ts";
import type { Config } from "../../state/config.ts";
import { CONFIG_SHAPE, defaultConfig, REFLEX_NAMES } from "../../state/config_shape.ts";
import { findProject } from "../../state/project.ts";
import { conform } from "../../state/shape.ts";
import type { Changes } from "../../edit/changes.ts";
import type { ChosenHost } from "./choose_hosts.ts";
import type { JsonDocument } from "../../edit/json_document.ts";
import { defaultRegistration, refresh, register, type Registration } from "./register.ts";

interface ConfigEdits {
  /** None: the repository that `install` is run in. */
  projects: Registration[];
  only?: string[];
  updateUrl?: string;
}

interface Configured {
  /** As it will be once the changes are written. */
  config: Config;
  /** The projects that this run registered or was pointed at. */
  names: string[];
  notes: string[];
}

/** From `rules,thread`; `all` switches every reflex back on. */
export function parseOnly(lists: string[]): string[] | undefined {
  const names = lists.flatMap((list) => list.split(",")).map((name) => name.trim()).filter(Boolean);
  const known = [...REFLEX_NAMES, "all"];
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) {
    throw new UsageError(
      `There is no reflex "${unknown}".${didYouMean(unknown, known) || ` Use ${known.join(", ")}.`}`,
    );
  }
  return names.includes("all") ? [...REFLEX_NAMES] : names.length ? names : undefined;
}

export function configure(changes: Changes, hosts: ChosenHost[], edits: ConfigEdits): Configured {
  const result: Configured = { config: defaultConfig(), names: [], notes: [] };
  changes.editJson(changes.home.configFile, { strict: false }, (document) => {
    const current = () => conform(document.get([]), CONFIG_SHAPE, defaultConfig(), []);
    for (const host of hosts) importProjects(document, changes, host, result);
    const projects = edits.projects.length ? edits.projects : defaultRegistration(current());
    result.names.push(...projects.map((project) => register(document, project)));
    for (const { root } of projects.filter(({ root }) => !exists(root))) {
      result.notes.push(`${tildePath(root)} does not exist yet. It is registered, and Rouse works there once it does.`);
    }
    const here = edits.projects.length ? undefined : findProject(current(), WORKING_DIRECTORY);
    if (here) refresh(document, here.name, here.root);
    if (edits.only) switchReflexes(document, edits.only);
    if (edits.updateUrl) document.set(["update", "url"], edits.updateUrl);
    result.config = current();
  });
  return result;
}

function switchReflexes(document: JsonDocument, only: string[]): void {
  for (const name of REFLEX_NAMES) {
    if (!only.includes(name)) document.set(["reflexes", name], false);
    else if (document.get(["reflexes", name]) === false) document.remove(["reflexes", name]);
  }
}

// Each root is imported once, so that a project the user has since deregistered stays so.
function importProjects(document: JsonDocument, changes: Changes, { setup }: ChosenHost, result: Configured): void {
  try {
    const { source = "", projects = [] } = setup.registeredElsewhere?.() ?? {};
    for (const { name, root: written } of projects) {
      const imported = changes.receiptFor(source).previous ??= {};
      const root = realPath(written);
      if (!root) result.notes.push(`Not imported from ${tildePath(source)}: ${written} is gone.`);
      if (!root || imported[root]) continue;
      imported[root] = true;
      const config = conform(document.get([]), CONFIG_SHAPE, defaultConfig(), []);
      if (findProject(config, root)?.root === root) continue;
      const isTaken = Object.hasOwn(asObject(document.get(["projects"])), name);
      result.names.push(register(document, { root, name: isTaken ? undefined : name }));
      result.notes.push(
        `Imported ${result.names.at(-1)} from ${tildePath(source)}. Remove that tool's hook, or the rules come twice.`,
      );
    }
  } catch (error) {
    result.notes.push(`Another tool's projects were not imported: ${messageOf(error)}.`);
  }
}
