// What `rouse forget` leaves behind, so that no catch-up from a transcript brings the erased part back.
import { factsOf, listFolder } from "../platform/files.ts";
import { fingerprint } from "../platform/hash.ts";
import { foldersUpFrom, isWithin, join } from "../platform/path.ts";
import { DAY, now } from "../platform/system.ts";
import type { Home } from "../state/home.ts";
import { load, save } from "../state/store.ts";

/** A folder stands for all below it, but for the separately registered projects in `except`. */
export type ForgetScope = { conversation: string } | { folder: string; except?: string[] } | "everything";

interface Tombstone {
  at: number;
  except?: string[];
}

/** Whose something is, as far as that is known. */
export interface Owner {
  conversation?: string;
  repository?: string;
  folder?: string;
}

const PATH_LIMIT = 4096;

export function tombstonesFolder(home: Home): string {
  return join(home.state, "forgotten");
}

export function writeTombstone(home: Home, scope: ForgetScope, at: number = now()): void {
  const except = scope !== "everything" && "except" in scope && scope.except?.length ? scope.except : undefined;
  save(join(tombstonesFolder(home), fileName(scope)), { at, except });
}

/** The time up to which this owner's words are erased, if any are. */
export function forgottenAt(home: Home, { conversation, repository, folder = repository }: Owner): number | undefined {
  const present = listFolder(tombstonesFolder(home));
  if (present.length === 0) return undefined;
  const folders = folder && folder.length <= PATH_LIMIT ? foldersUpFrom(folder) : [];
  const scopes = [...(conversation ? [{ conversation }] : []), ...folders.map((folder) => ({ folder }))];
  const times = [...scopes, "everything" as const].map(fileName)
    .filter((name) => present.includes(name))
    .map((name) => readTombstone(join(tombstonesFolder(home), name)))
    .flatMap(({ at, except }) => except?.some((root) => isWithin(root, folder!)) ? [] : at);
  return times.length > 0 ? Math.max(...times) : undefined;
}

/** Those of this host that have a tombstone of their own, as `conversationKey` writes them. */
export function forgottenSessions(home: Home, host: string): string[] {
  return listFolder(tombstonesFolder(home)).filter((name) => name.startsWith(`${host}_`) && name.endsWith(".json"))
    .map((name) => name.slice(host.length + 1, -".json".length));
}

function readTombstone(path: string): Tombstone {
  const { at = factsOf(path)?.modified ?? 0, except } = load<Partial<Tombstone>>(path) ?? {};
  if (at < now() + DAY) return { at, except };
  // Written under a fast clock. Left as it is, it would also erase all that is yet to be said.
  const corrected = { at: now(), except };
  save(path, corrected);
  return corrected;
}

function fileName(scope: ForgetScope): string {
  if (scope === "everything") return "everything.json";
  return `${"conversation" in scope ? scope.conversation : fingerprint(scope.folder)}.json`;
}
