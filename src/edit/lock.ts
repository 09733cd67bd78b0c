import { removeFolderIfEmpty, waitForLock } from "../platform/exclusive.ts";
import { exists } from "../platform/files.ts";
import { join } from "../platform/path.ts";
import { atExit } from "../platform/system.ts";
import { type Home, keepOutOfGit } from "../state/home.ts";

/** Makes installs and uninstalls take turns. Call it before reading the config or the receipt; it lasts until exit. */
export function lockInstallation(home: Home): void {
  const hadHome = exists(home.root);
  try {
    const release = waitForLock(join(home.root, "install.lock"));
    atExit(() => {
      release();
      if (exists(home.state) || exists(home.backups)) keepOutOfGit(home);
      if (!hadHome) removeFolderIfEmpty(home.root);
    });
  } catch { /* A home that cannot be written is reported, with its cure, when the changes are checked. */ }
}
