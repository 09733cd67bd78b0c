// How `install` and `uninstall` end: with a diff, or with the changes made and a line for each.
import { print, printJson } from "../../cli/output.ts";
import { exists } from "../../platform/files.ts";
import { basename, dirname } from "../../platform/path.ts";
import { tildePath } from "../../platform/system.ts";
import { messageOf, plural } from "../../platform/text.ts";
import type { Changes, StagedFile } from "../../edit/changes.ts";
import { commit, diffOf } from "../../edit/commit.ts";
import { saveReceipt } from "../../edit/receipt.ts";
import { SKILL_FILE } from "./skills.ts";

type SummaryLine = [verb: string, what: string];

/** Runs the staging step, and adds to a file's error that nothing was written. */
export async function staging<T>(step: () => T | Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw new Error(`${messageOf(error)}. Nothing was written: repair that file and run this again.`);
  }
}

export function applyOrShow(changes: Changes, dryRun: boolean): void {
  const { pending, home, receipt, ownFolders } = changes;
  const skills = pending.filter(({ path }) => basename(path) === SKILL_FILE);
  // An update may undo an edit of the user's, so it keeps its diff and the line that names its backup.
  const own = pending.filter((file) => ownFolders.has(dirname(file.path)) && verbFor(file) !== "Update");
  const others = pending.filter((file) => !skills.includes(file) && !own.includes(file));
  const summaries = [...summariseFolders(own, ownFolders), ...summariseSkills(skills)];
  if (dryRun) {
    for (const file of others) print(`${diffOf(file)}\n`);
    for (const [verb, what] of summaries) print(`Would ${verb.toLowerCase()} ${what}`);
    return print(pending.length ? "Dry run: nothing was written." : "Dry run: nothing would change.");
  }
  if (pending.length === 0) {
    // A switch may have changed though no file does.
    if (exists(home.root)) saveReceipt(home, receipt);
    return print("Nothing to change.");
  }
  const backups = commit(changes);
  for (const file of others) {
    const backup = backups.get(file.path);
    print(`${verbFor(file)}d ${tildePath(file.path)}${backup ? ` (backup: ${tildePath(backup)})` : ""}`);
  }
  for (const [verb, what] of summaries) print(`${verb}d ${what}`);
}

function verbFor({ before, after }: StagedFile): string {
  return before === undefined ? "Create" : after === undefined ? "Remove" : "Update";
}

function summariseFolders(files: StagedFile[], names: Map<string, string>): SummaryLine[] {
  return [...names].flatMap(([folder, name]) => {
    const verbs = files.filter(({ path }) => dirname(path) === folder).map(verbFor);
    return [...new Set(verbs)].map((verb): SummaryLine => {
      const count = verbs.filter((each) => each === verb).length;
      return [verb, `${plural(count, "file")} of ${name} in ${tildePath(folder)}`];
    });
  });
}

/** One line for each verb, however many skills and hosts there are. */
function summariseSkills(skills: StagedFile[]): SummaryLine[] {
  return [...new Set(skills.map(verbFor))].map((verb) => {
    const folders = skills.filter((file) => verbFor(file) === verb).map(({ path }) => dirname(path));
    const names = [...new Set(folders.map((folder) => basename(folder)))].sort();
    const places = [...new Set(folders.map((folder) => tildePath(dirname(folder))))];
    return [verb, `${plural(names.length, "skill")} (${names.join(", ")}) in ${places.join(", ")}`];
  });
}

/** For `--print`: one host's entries alone, or several hosts' by name. */
export function printEntries(byHost: Record<string, unknown>): void {
  const all = Object.values(byHost);
  printJson(all.length === 1 ? all[0] : byHost);
}
