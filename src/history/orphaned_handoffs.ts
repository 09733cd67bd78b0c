// The pending handoffs of a worktree that has been removed go to its repository, and every worktree gets them.
import { isPermitted } from "../platform/confine.ts";
import { exists } from "../platform/files.ts";
import { fingerprint } from "../platform/hash.ts";
import { join } from "../platform/path.ts";
import { loadFolder } from "../state/folder.ts";
import type { Home } from "../state/home.ts";
import type { Place } from "../state/project.ts";
import { keepRecord, listRecords, recordFile } from "../state/records.ts";
import { discard, saveOnce } from "../state/store.ts";

/** Notes that this worktree exists, and hands on for those that no longer do. Call it before confinement. */
export function releaseHandoffs(home: Home, { worktree, repository }: Place): void {
  const folder = join(home.state, "records", `worktrees-${fingerprint(repository)}`);
  const fileOf = (path: string) => join(folder, `${fingerprint(path)}.json`);
  try {
    if (worktree !== repository) saveOnce(fileOf(worktree), { worktree, repository });
    for (const gone of loadFolder<Place>(folder)) {
      if (exists(gone.worktree) || !isPermitted("read", gone.worktree)) continue;
      for (const handoff of listRecords(home, gone, "handoff").filter(({ leftIn }) => !leftIn)) {
        keepRecord(home, { ...handoff, worktree: repository, leftIn: gone.worktree });
        discard(recordFile(home, handoff));
      }
      discard(fileOf(gone.worktree));
    }
  } catch { /* Nothing can be written from a sandbox. The next start does it. */ }
}
