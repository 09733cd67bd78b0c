import type { Input } from "../../cli/command.ts";
import { HOST_NAMES } from "../../hosts/setups.ts";
import { UsageError } from "../../platform/errors.ts";
import { factsOf } from "../../platform/files.ts";
import { resolve } from "../../platform/path.ts";
import { WORKING_DIRECTORY } from "../../platform/system.ts";

/** A shell turns `--project ~/code/*` into one path for the flag, and the others into words among the hosts' names. */
export function hostsAndFolders({ words, values }: Input): { named: string[]; folders: string[] } {
  const kindOf = (path: string) => factsOf(resolve(WORKING_DIRECTORY, path))?.kind;
  const flagged = values("project");
  const strays = words.filter((word) =>
    !HOST_NAMES.includes(word) && (/[\\/]/.test(word) || (flagged[0] && kindOf(word)))
  );
  if (strays.length === 0) return { named: words, folders: flagged };
  if (flagged.length === 0) {
    throw new UsageError(`${strays[0]} is not a host. To register a folder: rouse install --project ${strays[0]}`);
  }
  // A pattern matches files too.
  const folders = [...flagged, ...strays].filter((path) => kindOf(path) !== "file");
  return { named: words.filter((word) => !strays.includes(word)), folders: folders[0] ? folders : flagged };
}
