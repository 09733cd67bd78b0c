// Adds projects to the config, and takes them out, without disturbing the rest of the file.
import { absolutePath, checkoutAround } from "../../cli/paths.ts";
import { UsageError } from "../../platform/errors.ts";
import { exists, factsOf, realPath } from "../../platform/files.ts";
import { findCheckout, isOfBareRepository } from "../../platform/git.ts";
import { asList, asObject, asText } from "../../platform/json.ts";
import {
  basename,
  dirname,
  foldersUpFrom,
  IS_WINDOWS,
  isWithin,
  relative,
  resolve,
  shortenWithin,
} from "../../platform/path.ts";
import { expandHome, userHome, WORKING_DIRECTORY } from "../../platform/system.ts";
import { isAbsent, readRulesFile } from "../../reflexes/rules/file.ts";
import { RULES_FILE_NAMES } from "../../reflexes/rules/root.ts";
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
  const [, name, folder = argument] = (!exists(absolutePath(argument)) && /^([^=\\/]+)=(.+)$/s.exec(argument)) || [];
  const path = absolutePath(folder);
  refuseNetworkPath(path);
  const nearest = foldersUpFrom(path).find(exists)!;
  if (factsOf(nearest)?.kind !== "folder") throw new UsageError(`--project ${folder}: ${nearest} is not a folder.`);
  if (nearest !== path && /[*?]/.test(folder)) {
    throw new UsageError(`--project ${folder}: give the parent folder instead, which covers all its repositories.`);
  }
  // It need not exist yet, as in an image build.
  return { root: resolve(realPath(nearest) ?? nearest, relative(nearest, path)), name };
}

/** The repository that `install` is run in, unless it is registered or is the home folder, as dotfiles may be. */
export function defaultRegistration(config: Config): Registration[] {
  refuseNetworkPath(WORKING_DIRECTORY);
  const checkout = checkoutAround(WORKING_DIRECTORY);
  if (!checkout || findProject(config, WORKING_DIRECTORY) || checkout.root === realPath(userHome() ?? "")) return [];
  return [{ root: isOfBareRepository(checkout) ? checkout.root : checkout.repository }];
}

function refuseNetworkPath(path: string): void {
  if (!IS_WINDOWS || !/^[\\/]{2}/.test(path)) return;
  throw new UsageError(
    `Rouse reads only drives, and ${path} is a network path. Use a local clone, or for WSL install Rouse inside it.`,
  );
}

/** Returns the name that the folder is registered under. Giving a name moves that project, or renames this one. */
export function register(document: JsonDocument, { root, name: chosen }: Registration): string {
  const projects = asObject(document.get(["projects"]));
  const writtenRoot = (name: string) => expandHome(asText(asObject(projects[name]).root) ?? "");
  const rootOf = (name: string) => realPath(writtenRoot(name));
  const existing = Object.keys(projects).find((name) => (rootOf(name) ?? writtenRoot(name)) === root);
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
  if (!existing) document.set(["projects", name, "root"], portablePath(root));
  refresh(document, name, root);
  return name;
}

/** Updates a project's entry: writes its root with `~`, and follows a renamed rules file. */
export function refresh(document: JsonDocument, name: string, root: string): void {
  const field = (key: string) => ["projects", name, key];
  if (document.get(field("root")) === root) document.set(field("root"), portablePath(root));
  const hasRules = (file: string) =>
    !isAbsent(readRulesFile(resolve(root, file), findCheckout(root)?.root ?? root, 1 << 20)) &&
    !isOnlyDirective(resolve(root, file));
  const named = document.get(field("rules"));
  const [only, second] = asList(named).map(String);
  const isStale = only !== undefined && second === undefined && RULES_FILE_NAMES.includes(only) && !hasRules(only);
  const found = (named === undefined || isStale) && RULES_FILE_NAMES.find(hasRules);
  if (found) document.set(field("rules"), [found]);
}

/** With `~` for the home folder, so that the config still works where the home has another path. */
export function portablePath(real: string): string {
  const home = realPath(userHome() ?? "");
  if (!home || dirname(home) === home || !isWithin(home, real)) return real;
  return real === home ? "~" : `~/${shortenWithin(home, real)}`;
}

function freeName(root: string, isTaken: (name: string) => boolean): string {
  const own = basename(root) || "root";
  let name = isTaken(own) ? `${basename(dirname(root))}-${own}` : own;
  for (let number = 2; isTaken(name); number++) name = `${own}-${number}`;
  return name;
}
