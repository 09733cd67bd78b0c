// A repository whose committed settings call Rouse is a project for everyone who works in it, without `install`.
import { listFolder, readUtf8, realPath } from "../platform/files.ts";
import { findCheckout, isOfBareRepository } from "../platform/git.ts";
import { fingerprint } from "../platform/hash.ts";
import { foldersUpFrom, isWithin, join } from "../platform/path.ts";
import { expandHome, userHome } from "../platform/system.ts";
import type { Config } from "../state/config.ts";
import type { Home } from "../state/home.ts";
import { findProject, withProject } from "../state/project.ts";
import { load } from "../state/store.ts";
import { HOSTS } from "./table.ts";

/** Written once the committed entries have run there and the user has been told. */
export interface Membership {
  root: string;
  /** The conversation whose start wrote it. */
  firstConversation: string;
}

const TEAM_ENTRY = /"rouse hook [^"]* --team\b/;
const SETTINGS_LIMIT = 1 << 20;

/** The folder to register for the committed entries at or above `folder`, unless the user has declined it. */
export function teamRootOf(folder: string, config: Config): string | undefined {
  const here = realPath(folder);
  if (!here) return undefined;
  const checkout = findCheckout(here);
  const home = realPath(userHome() ?? "");
  const top = foldersUpFrom(here)
    .find((each) => (!checkout || isWithin(checkout.root, each)) && each !== home && hasTeamEntries(each));
  const isLinkedWorktree = checkout && top === checkout.root && !isOfBareRepository(checkout);
  const root = isLinkedWorktree ? checkout.repository : top;
  return root && !isDeclined(root, config) ? root : undefined;
}

export function membershipFile(home: Home, root: string): string {
  return join(home.state, "team", `${fingerprint(root)}.json`);
}

export function memberships(home: Home, config: Config): Membership[] {
  const folder = join(home.state, "team");
  return listFolder(folder).flatMap((name) => load<Membership>(join(folder, name)) ?? [])
    .filter(({ root }) => typeof root === "string" && !isDeclined(root, config));
}

/** For commands: with every team repository that the user has worked in, and the one around `folder`. */
export function withTeamProjects(config: Config, home: Home, folder?: string): Config {
  const add = (known: Config, root?: string) => root && !findProject(known, root) ? withProject(known, root) : known;
  const joined = memberships(home, config).reduce((known, { root }) => add(known, root), config);
  return folder && !findProject(joined, folder) ? add(joined, teamRootOf(folder, config)) : joined;
}

function isDeclined(root: string, { team }: Config): boolean {
  return team.declined.some((folder) => isWithin(realPath(expandHome(folder)) ?? expandHome(folder), root));
}

export function hasTeamEntries(folder: string): boolean {
  return HOSTS.some(({ teamFile }) => {
    try {
      return teamFile !== undefined && TEAM_ENTRY.test(readUtf8(join(folder, teamFile), SETTINGS_LIMIT) ?? "");
    } catch {
      return false; // The host cannot use it either.
    }
  });
}
