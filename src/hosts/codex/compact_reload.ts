// The registry of AGENTS.md Compact Reload, whose users keep their projects when they switch.
import { readText } from "../../platform/files.ts";
import { asList, asObject, asText } from "../../platform/json.ts";
import { basename, join } from "../../platform/path.ts";
import { env } from "../../platform/system.ts";
import { parseJsonc } from "../../state/jsonc.ts";
import { codexFolder } from "./folder.ts";

export function compactReloadProjects(): { source: string; projects: { name: string; root: string }[] } | undefined {
  const source = env("AGENTS_COMPACT_RELOAD_PROJECTS_FILE") ??
    join(codexFolder(), "hooks", "agents-compact-reload", "projects.json");
  const text = readText(source);
  if (text === undefined) return undefined;
  const registry = parseJsonc(source, text);
  const projects = asList(Array.isArray(registry) ? registry : asObject(registry).projects).map(asObject).flatMap(
    (project) => {
      const root = asText(project.root);
      return root ? [{ name: asText(project.name) ?? basename(root), root }] : [];
    },
  );
  return { source, projects };
}
