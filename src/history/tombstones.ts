// What `rouse forget` leaves behind, so that no catch-up from a transcript brings the erased part back.
import { factsOf, listFolder } from "../platform/files.ts";
import { fingerprint } from "../platform/hash.ts";
import { join } from "../platform/path.ts";
import { DAY, now } from "../platform/system.ts";
import type { Home } from "../state/home.ts";
import { load, save } from "../state/store.ts";
import type { Identity } from "./thread.ts";

export type ForgetScope = { conversation: string } | { repository: string } | "everything";

export function tombstonesFolder(home: Home): string {
  return join(home.state, "forgotten");
}

export function writeTombstone(home: Home, scope: ForgetScope, at: number): void {
  save(join(tombstonesFolder(home), fileName(scope)), { at });
}

/** The time up to which this conversation is erased, if any of it is. */
export function forgottenAt(
  home: Home,
  { conversation, repository }: Pick<Identity, "conversation" | "repository">,
): number | undefined {
  const present = listFolder(tombstonesFolder(home));
  const times = [{ conversation }, { repository }, "everything" as const].map(fileName)
    .filter((name) => present.includes(name))
    .map((name) => timeOf(join(tombstonesFolder(home), name)));
  return times.length > 0 ? Math.max(...times) : undefined;
}

function timeOf(tombstone: string): number {
  const at = load<{ at: number }>(tombstone)?.at ?? factsOf(tombstone)?.modified ?? 0;
  if (at < now() + DAY) return at;
  // Written under a fast clock. Left as it is, it would also erase all that is yet to be said.
  const corrected = now();
  save(tombstone, { at: corrected });
  return corrected;
}

function fileName(scope: ForgetScope): string {
  if (scope === "everything") return "everything.json";
  return `${"conversation" in scope ? scope.conversation : fingerprint(scope.repository)}.json`;
}
