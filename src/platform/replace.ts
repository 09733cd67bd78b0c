// Replacing a file that belongs to someone else: it keeps its mode and owner, and survives a power cut.
import { exists, factsOf, listFolder, remove } from "./files.ts";
import { dirname, foldersUpFrom, IS_WINDOWS, join } from "./path.ts";
import { decodeUtf8 } from "./text.ts";

const DRAFT = /^\.rouse-\d+\.tmp$/;

/** By mode as well as by trial, because root can write to what its owner marked read-only. */
export function isWritable(path: string): boolean {
  const folder = nearestFolder(path);
  // On Windows a folder's read-only attribute does not forbid writing in it.
  if ((IS_WINDOWS ? [path] : [path, folder]).some((each) => ((factsOf(each)?.mode ?? 0o200) & 0o222) === 0)) {
    return false;
  }
  try {
    Deno.writeFileSync(draftIn(folder), new Uint8Array(), { createNew: true });
    remove(draftIn(folder));
    return true;
  } catch {
    return false;
  }
}

export function replaceKeepingAccess(path: string, bytes: Uint8Array, ownerOnlyIfNew: boolean): void {
  const old = exists(path) ? Deno.statSync(path) : undefined;
  const draft = draftIn(dirname(path));
  Deno.mkdirSync(dirname(path), { recursive: true });
  try {
    const isScript = decodeUtf8(bytes.subarray(0, 2)) === "#!";
    const mode = old || ownerOnlyIfNew ? 0o600 : isScript ? 0o755 : undefined;
    Deno.writeFileSync(draft, bytes, { createNew: true, mode });
    if (old && !IS_WINDOWS) {
      const fresh = Deno.statSync(draft);
      if (fresh.uid !== old.uid || fresh.gid !== old.gid) keepOwner(draft, old);
      Deno.chmodSync(draft, old.mode! & 0o7777);
    }
    flush(draft);
    Deno.renameSync(draft, path);
  } catch (error) {
    remove(draft);
    throw error;
  }
}

/** Removes what a killed process left beside these files. */
export function clearDrafts(paths: string[]): void {
  for (const folder of new Set(paths.map(nearestFolder))) {
    try {
      for (const name of listFolder(folder)) if (DRAFT.test(name)) remove(join(folder, name));
    } catch { /* A folder that is closed to us holds no draft of ours. */ }
  }
}

function draftIn(folder: string): string {
  return join(folder, `.rouse-${Deno.pid}.tmp`);
}

function nearestFolder(path: string): string {
  return foldersUpFrom(dirname(path)).find(exists) ?? dirname(path);
}

function keepOwner(path: string, { uid, gid }: Deno.FileInfo): void {
  try {
    Deno.chownSync(path, uid, gid);
  } catch { /* Only root may give a file away; for anyone else the content matters more. */ }
}

// Deno 1 has `syncSync` only behind a flag, and this older function instead.
function flush(path: string): void {
  const file = Deno.openSync(path, { write: true });
  const legacy = Deno as unknown as { fsyncSync?(rid: number): void };
  try {
    if (Deno.version.deno.startsWith("1.")) legacy.fsyncSync?.((file as unknown as { rid: number }).rid);
    else file.syncSync();
  } finally {
    file.close();
  }
}
