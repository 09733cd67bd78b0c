// One host can be installed in several folders, as under two values of CLAUDE_CONFIG_DIR. The receipt has them all.
import type { Receipt } from "../edit/receipt.ts";
import { factsOf, readBytes } from "../platform/files.ts";
import { type Variables, withEnvironment } from "../platform/system.ts";
import { decodeUtf8 } from "../platform/text.ts";
import type { Setup } from "./setup.ts";

interface InstalledFolder {
  /** The file that holds the hook entries. */
  file: string;
  /** The variables that point the host's setup and probe at that file. */
  environment: Variables;
}

/** The host's installed folders other than the one that the environment points to. */
export async function otherInstalledFolders(
  host: string,
  { movable }: Setup,
  receipt: Receipt,
): Promise<InstalledFolder[]> {
  if (!movable) return [];
  const { variable, below } = movable;
  const byDefault = await withEnvironment({ [variable]: undefined }, movable.file);
  return Object.keys(receipt.files)
    .filter((file) => file !== movable.file() && file.replaceAll("\\", "/").endsWith(`/${below}`))
    .filter((file) => !receipt.files[file]!.team && hooksHost(file, host))
    .map((file) => ({
      file,
      environment: { [variable]: file === byDefault ? undefined : file.slice(0, -below.length - 1) },
    }));
}

// Several hosts call their file settings.json or hooks.json, so the entries in it must say whose it is.
function hooksHost(file: string, host: string): boolean {
  const bytes = factsOf(file)?.kind === "file" ? readBytes(file) : undefined;
  return bytes !== undefined && new RegExp(`\\bhook["',\\s]+${host}\\b`).test(decodeUtf8(bytes));
}
