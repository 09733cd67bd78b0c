// Checks that confinement is enforced, by trying what it should forbid.
import { isPermitted } from "../../platform/confine.ts";
import { makeFolder, remove, withFile } from "../../platform/files.ts";
import { run, selfCommand } from "../../platform/process.ts";
import { EXECUTABLE } from "../../platform/system.ts";

/**
 * What this process can still do, of the things that a confined hook cannot. `unused` is a path that it could write
 * before. About the network the runtime is only asked, since the doctor makes no connection.
 */
export async function leaksOf(unused: string): Promise<string[]> {
  const can = {
    "read other files": succeeds(() => withFile(EXECUTABLE, (file) => file.read(0, 1))),
    "write other files": succeeds(() => {
      makeFolder(unused);
      remove(unused);
    }),
    "start programs": !(await run([...selfCommand(), "--version"], { timeoutMs: 10_000 })).startError,
    "use the network": isPermitted("net"),
  };
  return Object.entries(can).flatMap(([action, isPossible]) => isPossible ? [action] : []);
}

function succeeds(attempt: () => void): boolean {
  try {
    attempt();
    return true;
  } catch {
    return false;
  }
}
