import { exists, factsOf, makeFolder, remove } from "./files.ts";
import { dirname } from "./path.ts";
import { MINUTE, now } from "./system.ts";

/** Makes an empty, owner-only file. Of several processes that try at once, exactly one gets true. */
export function createExclusively(path: string): boolean {
  makeFolder(dirname(path));
  try {
    Deno.openSync(path, { write: true, createNew: true, mode: 0o600 }).close();
    return true;
  } catch (error) {
    if (error instanceof Deno.errors.AlreadyExists) return false;
    throw error;
  }
}

/** Does a brief chore unless another process is at it. Never waits; the lock of a killed process is cleared for next time. */
export function unlessLocked(lock: string, chore: () => void): void {
  if (createExclusively(lock)) {
    try {
      chore();
    } finally {
      remove(lock);
    }
  } else if (Math.abs(now() - (factsOf(lock)?.modified ?? now())) > MINUTE) remove(lock);
}

/** Waits for the lock. The system frees it when a process dies, so none goes stale. Returns the way to release it. */
export function waitForLock(path: string): () => void {
  for (;;) {
    makeFolder(dirname(path));
    const file = Deno.openSync(path, { write: true, create: true, mode: 0o600 });
    file.lockSync(true);
    // The holder before us removes the file, and a lock on a removed file excludes nobody.
    if (inodeOf(path) === file.statSync().ino) {
      return () => {
        remove(path);
        file.close();
      };
    }
    file.close();
  }
}

function inodeOf(path: string): number | null | undefined {
  try {
    return Deno.statSync(path).ino;
  } catch {
    return undefined;
  }
}

/** The system decides whether it is empty, so a file that arrives just now is never lost. True when it is gone. */
export function removeFolderIfEmpty(folder: string): boolean {
  try {
    if (Deno.lstatSync(folder).isDirectory) Deno.removeSync(folder);
  } catch { /* It is in use, or gone already. */ }
  return !exists(folder);
}
