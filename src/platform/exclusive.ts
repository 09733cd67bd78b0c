import { makeFolder } from "./files.ts";
import { dirname } from "./path.ts";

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
