import { firstPresent } from "../../install/directive.ts";
import { jsonServers } from "../../install/server_entry.ts";
import { join } from "../../platform/path.ts";
import { inUserHome } from "../../platform/system.ts";
import type { Places } from "../places.ts";

/** Hermes loads only the first of these that a project has. */
const CONTEXT_FILES = [".hermes.md", "HERMES.md", "AGENTS.override.md", "AGENTS.md", "CLAUDE.md", ".cursorrules"];

export const places: Places = {
  servers: jsonServers(() => []),
  directive: (worktree) => ({ path: firstPresent(worktree, CONTEXT_FILES, "AGENTS.md") }),
  skills: { folder: () => join(inUserHome(".hermes"), "skills") },
};
