import { editYaml } from "../../edit/yaml_document.ts";
import { join } from "../../platform/path.ts";
import { firstPresent, type Places } from "../places.ts";
import { configFile, hermesFolder } from "./folder.ts";

/** Hermes loads only the first of these that a project has. */
const CONTEXT_FILES = [".hermes.md", "HERMES.md", "AGENTS.override.md", "AGENTS.md", "CLAUDE.md", ".cursorrules"];

export const places: Places = {
  servers: { files: () => [configFile()], key: ["mcp_servers"], edit: editYaml },
  directive: (worktree) => ({ path: firstPresent(worktree, CONTEXT_FILES, "AGENTS.md") }),
  skills: { folder: () => join(hermesFolder(), "skills") },
};
