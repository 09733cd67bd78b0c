import { exists } from "../../platform/files.ts";
import { foldersUpFrom, join } from "../../platform/path.ts";
import { env, userHome } from "../../platform/system.ts";
import { compareVersions } from "../../platform/version.ts";

const OWN_NAMES = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"];
const FIRST_TO_LOAD_AGENTS_MD = "2.1.277";

/** Claude Code falls back on AGENTS.md only if no folder above has a file of its own, other than the user's. */
export function loadedRules(folder: string): string[] {
  const folders = foldersUpFrom(folder).reverse();
  const usersFile = join(userHome() ?? "/", ".claude", "CLAUDE.md");
  const own = folders.flatMap((each) => OWN_NAMES.map((name) => join(each, name)))
    .filter((path) => path !== usersFile && exists(path));
  return own.length > 0 || mayBeTooOld() ? own : folders.map((each) => join(each, "AGENTS.md"));
}

function mayBeTooOld(): boolean {
  const version = /^claude-code_(\d+-\d+-\d+)/.exec(env("AI_AGENT") ?? "")?.[1]?.replaceAll("-", ".");
  return version ? compareVersions(version, FIRST_TO_LOAD_AGENTS_MD) < 0 : env("CLAUDECODE") !== undefined;
}
