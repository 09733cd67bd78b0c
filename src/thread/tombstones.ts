// What `rouse forget` leaves behind, so that no catch-up from a transcript brings the erased part back.
import { listFolder } from "../platform/files.ts";
import { fingerprint } from "../platform/hash.ts";
import { join } from "../platform/path.ts";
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
    .flatMap((name) => load<{ at: number }>(join(tombstonesFolder(home), name))?.at ?? []);
  return times.length > 0 ? Math.max(...times) : undefined;
}

function fileName(scope: ForgetScope): string {
  if (scope === "everything") return "everything.json";
  return `${"conversation" in scope ? scope.conversation : fingerprint(scope.repository)}.json`;
}
