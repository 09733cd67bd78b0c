// Rewrites what is stored about a repository for its new path. Each step can be repeated, so it needs no lock.
import { factsOf, listFolder, readUtf8, remove, rename, writeAtomically } from "../platform/files.ts";
import { removeFolderIfEmpty } from "../platform/exclusive.ts";
import { fingerprint } from "../platform/hash.ts";
import { asList, asText, type JsonObject } from "../platform/json.ts";
import { dirname, isWithin, join } from "../platform/path.ts";
import type { Home } from "../state/home.ts";
import { type Stored, sweep } from "../state/sweep.ts";
import { eraseIndex } from "./erase.ts";
import { REPOSITORIES } from "./repositories.ts";
import { forgottenAt, writeTombstone } from "./tombstones.ts";

/** The fields that hold a path. Quoted text stays as it was said. */
const PATH_FIELDS = ["repository", "worktree", "folder", "cwd", "path", "leftIn"];
const SIZE_LIMIT = 256 << 20;

/** Returns how many files there were. */
export function relocate(home: Home, from: string, to: string): number {
  // Otherwise the transcripts would give back what was forgotten under the old path.
  const [erasedAt = 0, erasedHere = 0] = [from, to].map((repository) => forgottenAt(home, { repository }));
  if (erasedAt > erasedHere) writeTombstone(home, { folder: to }, erasedAt);

  const files: Stored[] = [];
  sweep(home, (stored) => {
    const { area, path, content } = stored;
    const isTheirs = content.repository === from || (area === "marks" && content.worktree === from);
    if (isTheirs && area !== "prepared" && area !== REPOSITORIES && /\.(?:json|passages)$/.test(path)) {
      files.push(stored);
    }
    return isTheirs && area === "prepared";
  }, { sparesLater: true });

  const moved = (path: string) => isWithin(from, path) ? to + path.slice(from.length) : path;
  const rewrite = (key: string, value: unknown) =>
    typeof value === "string" && PATH_FIELDS.includes(key) ? moved(value) : value;
  const targetOf = (path: string, worktree = from) =>
    path.replaceAll(fingerprint(from), fingerprint(to)).replace(fingerprint(worktree), fingerprint(moved(worktree)));

  for (const { area, path, content } of files) {
    const changed: JsonObject = JSON.parse(JSON.stringify(content, rewrite));
    // The transcript goes on naming the old path.
    if (area === "threads" || area === "passages") {
      const links = asList(content.links).map((link) => ({
        ...link as object,
        target: moved(String((link as JsonObject).target)),
      }));
      changed.links = [...links, { path: from, target: to }];
    }
    const text = area === "passages" ? readUtf8(path, SIZE_LIMIT) ?? "\n" : "\n";
    const target = targetOf(path, asText(content.worktree));
    // Another hook of the same start may have been quicker, and a third may have added to it since.
    if (!factsOf(path)) continue;
    writeAtomically(target, JSON.stringify(changed) + text.slice(text.indexOf("\n")));
    if (target !== path) remove(path);
  }
  // The marks that keep removed notes from coming back.
  for (const worktree of new Set([from, ...files.flatMap(({ content }) => asText(content.worktree) ?? [])])) {
    const folder = join(home.state, "records", fingerprint(worktree));
    const retired = isWithin(from, worktree) ? listFolder(folder).filter((name) => name.endsWith(".retired")) : [];
    for (const name of retired) rename(join(folder, name), join(targetOf(folder, worktree), name));
  }
  for (const folder of new Set(files.map(({ path }) => dirname(path)))) removeFolderIfEmpty(folder);
  eraseIndex(home);
  return files.length;
}
