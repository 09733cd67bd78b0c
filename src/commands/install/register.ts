// Adds projects to the config, and takes them out, without disturbing the rest of the file.
import { UsageError } from "../../platform/errors.ts";
import { exists, factsOf, realPath } from "../../platform/files.ts";
import { findCheckout } from "../../platform/git.ts";
import { asObject, asText } from "../../platform/json.ts";
import { basename, dirname, resolve } from "../../platform/path.ts";
import { expandHome, userHome, WORKING_DIRECTORY } from "../../platform/system.ts";
import { firstRulesFile } from "../../reflexes/rules/read.ts";
import type { Config } from "../../state/config.ts";
import { findProject } from "../../state/project.ts";
import { isOnlyDirective } from "./directive.ts";
import type { JsonDocument } from "../../edit/json_document.ts";

export interface Registration {
  root: string;
  name?: string;
}

/** From `[NAME=]DIR`. */
export function parseRegistration(argument: string): Registration {
  const absolute = (path: string) => resolve(WORKING_DIRECTORY, expandHome(path));
  const [, name, folder = argument] = (!exists(absolute(argument)) && /^([^=\\/]+)=(.+)$/s.exec(argument)) || [];
  const root = realPath(absolute(folder));
  if (!root || factsOf(root)?.kind !== "folder") throw new UsageError(`--project ${folder}: there is no such folder.`);
  return { root, name };
}

/** The repository that `install` is run in, unless it is registered or is the home folder, as dotfiles may be. */
export function defaultRegistration(config: Config): Registration[] {
  const checkout = findCheckout(realPath(WORKING_DIRECTORY) ?? WORKING_DIRECTORY);
  if (!checkout || findProject(config, WORKING_DIRECTORY) || checkout.root === realPath(userHome() ?? "")) return [];
  const isBare = checkout.repository === checkout.commonDir;
  return [{ root: isBare ? checkout.root : checkout.repository }];
}

/** Returns the name that the folder is registered under. Giving a name moves that project, or renames this one. */
export function register(document: JsonDocument, { root, name: chosen }: Registration): string {
  const projects = asObject(document.get(["projects"]));
  const rootOf = (name: string) => realPath(expandHome(asText(asObject(projects[name]).root) ?? ""));
  const existing = Object.keys(projects).find((name) => rootOf(name) === root);
  const name = chosen ?? existing ?? freeName(root, (candidate) => Object.hasOwn(projects, candidate));
  if (chosen && chosen !== existing && rootOf(chosen)) {
    throw new UsageError(
      `The name ${chosen} is taken by ${rootOf(chosen)}. Choose another, or run rouse uninstall --project ${chosen}.`,
    );
  }
  if (existing && existing !== name) {
    document.set(["projects", name], projects[existing]);
    document.remove(["projects", existing]);
  }
  if (!existing) document.set(["projects", name, "root"], root);
  const rules = firstRulesFile(root);
  if (rules && !isOnlyDirective(resolve(root, rules)) && document.get(["projects", name, "rules"]) === undefined) {
    document.set(["projects", name, "rules"], [rules]);
  }
  return name;
}

function freeName(root: string, isTaken: (name: string) => boolean): string {
  const own = basename(root) || "root";
  let name = isTaken(own) ? `${basename(dirname(root))}-${own}` : own;
  for (let number = 2; isTaken(name); number++) name = `${own}-${number}`;
  return name;
}
