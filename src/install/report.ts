// How `install` and `uninstall` end: with a diff, or with the changes made and a line for each.
import { print } from "../cli/output.ts";
import { tildePath } from "../platform/system.ts";
import { messageOf } from "../platform/text.ts";
import type { Changes } from "./changes.ts";
import { commit, diffOf } from "./commit.ts";

/** Runs the staging step, and adds to a file's error that nothing was written. */
export async function staging<T>(step: () => Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw new Error(`${messageOf(error)}. Nothing was written: repair that file and run this again.`);
  }
}

export function applyOrShow(changes: Changes, dryRun: boolean): void {
  const { pending } = changes;
  if (dryRun) {
    for (const file of pending) print(`${diffOf(file)}\n`);
    return print(pending.length ? "Dry run: nothing was written." : "Dry run: nothing would change.");
  }
  if (pending.length === 0) return print("Nothing to change.");
  const backups = commit(changes);
  for (const { path, before, after } of pending) {
    const verb = before === undefined ? "Created" : after === undefined ? "Removed" : "Updated";
    print(`${verb} ${tildePath(path)}${backups.has(path) ? ` (backup: ${tildePath(backups.get(path)!)})` : ""}`);
  }
}
