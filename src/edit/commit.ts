// Writes staged changes: first every check, then the backups and the receipt, then each file atomically.
import { createTwoFilesPatch } from "diff";
import { removeFolderIfEmpty } from "../platform/exclusive.ts";
import { exists, makeFolder, readBytes, remove, writeAtomically } from "../platform/files.ts";
import { fingerprint } from "../platform/hash.ts";
import { basename, dirname, isWithin, join } from "../platform/path.ts";
import { clearDrafts, isWritable, replaceKeepingAccess } from "../platform/replace.ts";
import { now } from "../platform/system.ts";
import { messageOf } from "../platform/text.ts";
import { redact } from "../state/redact.ts";
import { isFromLaterRelease } from "../state/store.ts";
import { type Changes, encodeLike, type StagedFile } from "./changes.ts";
import { receiptFile, saveReceipt } from "./receipt.ts";
import { isoTime } from "../platform/time.ts";

/** Redacted, since the lines around a change may hold the user's keys. */
export function diffOf({ path, before, after }: StagedFile): string {
  const names = [before === undefined ? "/dev/null" : path, after === undefined ? "/dev/null" : path] as const;
  const patch = createTwoFilesPatch(...names, before ?? "", after ?? "", undefined, undefined, { context: 2 });
  return redact(patch.replace(/^=+\n/, "").trimEnd());
}

/** Returns the backups that it made, by the path of the original. */
export function commit(changes: Changes): Map<string, string> {
  const { pending, receipt, home } = changes;
  if (isFromLaterRelease(receiptFile(home))) {
    throw new Error(
      `${receiptFile(home)} was written by a later release of Rouse, so nothing was changed. Use that release.`,
    );
  }
  clearDrafts([...changes.targets, ...receipt.folders]);
  for (const file of pending) check(file);
  try {
    return write(changes);
  } catch (error) {
    throw new Error(`${messageOf(error)}. No file is half-written: put that right and run this again.`);
  }
}

function write(changes: Changes): Map<string, string> {
  const { pending, receipt, home } = changes;
  makeFolder(home.root);
  const backups = new Map<string, string>();
  for (const file of pending) {
    const backup = backUp(changes, file);
    if (backup) backups.set(file.path, backup);
    for (let folder = dirname(file.target); !exists(folder); folder = dirname(folder)) {
      if (!receipt.folders.includes(folder)) receipt.folders.push(folder);
    }
  }
  // Before the files, so that an install that is killed half-way can still be undone.
  saveReceipt(home, receipt);
  for (const file of pending) {
    if (file.after !== undefined) replaceKeepingAccess(file.target, encodeLike(file), isWithin(home.root, file.path));
    else {
      remove(file.target);
      delete receipt.files[file.path];
    }
  }
  receipt.folders = receipt.folders.sort().reverse().filter((folder) => !removeFolderIfEmpty(folder));
  saveReceipt(home, receipt);
  return backups;
}

// Backs a file up before our first change, and again if someone else has changed it since our last.
function backUp(changes: Changes, { path, original, before, after }: StagedFile): string | undefined {
  const known = changes.receiptFor(path);
  const isAsWeLeftIt = before !== undefined && known.written === fingerprint(before);
  known.written = fingerprint(after ?? "");
  if (!original || isAsWeLeftIt || !changes.makesBackups) return undefined;
  const stamp = isoTime(now())?.replace(/:|\..*/g, "");
  known.backup = join(changes.home.backups, `${stamp}-${fingerprint(path + before).slice(0, 6)}-${basename(path)}`);
  writeAtomically(known.backup, original);
  return known.backup;
}

function check(file: StagedFile): void {
  if (!isWritable(file.target)) {
    throw new Error(
      `${file.path} is read-only, so nothing was written. Make it writable, or make this change yourself:\n${
        diffOf(file)
      }`,
    );
  }
  if (String(readBytes(file.target)) !== String(file.original)) {
    throw new Error(`${file.path} was changed by another program just now, so nothing was written. Try again.`);
  }
}
