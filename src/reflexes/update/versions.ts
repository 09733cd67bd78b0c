// Reads and validates the two versions that the update check compares.
import { readText } from "../../platform/files.ts";
import { resolve } from "../../platform/path.ts";
import { expandHome } from "../../platform/system.ts";
import type { Config } from "../../state/config.ts";
import type { Home } from "../../state/home.ts";
import { VERSION } from "../../platform/version.ts";

const LONGEST_VERSION = 20;
const VERSION_FILE_LIMIT = 1024;

/** The text, trimmed, if all of it is a version number. Nothing else may reach a file, a terminal or a model. */
export function strictVersion(text: unknown): string | undefined {
  const trimmed = typeof text === "string" ? text.trim() : "";
  return trimmed.length <= LONGEST_VERSION && /^v?\d+(?:\.\d+)*$/.test(trimmed) ? trimmed : undefined;
}

/** A relative path starts in Rouse's home, never in whichever repository the host was started in. */
export function versionFileOf(home: Home, { update }: Config): string | undefined {
  return update.versionFile && resolve(home.root, expandHome(update.versionFile));
}

/** The template's version from `versionFile`, else this binary's. Throws when the file gives none. */
export function installedVersion(versionFile: string | undefined): string {
  if (!versionFile) return VERSION;
  const fault = (cause: string) => new Error(`update.versionFile names ${versionFile}, which ${cause}.`);
  let text: string | undefined;
  try {
    text = readText(versionFile, VERSION_FILE_LIMIT);
  } catch {
    throw fault("cannot be read as a small file");
  }
  const version = strictVersion(text);
  if (!version) throw fault(text === undefined ? "does not exist" : "holds something other than a version like 1.2.3");
  return version;
}
