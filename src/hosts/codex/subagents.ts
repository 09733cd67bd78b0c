import { asList, asObject, asText, type JsonObject, parseObject } from "../../platform/json.ts";
import { basename, foldersUpFrom, join } from "../../platform/path.ts";
import { filesBelow, textOf } from "../../platform/walk.ts";
import type { Subagents } from "../host.ts";
import { codexFolder } from "./folder.ts";

/** What Codex 0.177 ships with. It adds later models to its cache. */
const BUNDLED = [
  "gpt-6.3-astra",
  "gpt-6.2-astra",
  "gpt-6.2-sol",
  "gpt-6.1-sol",
  "gpt-6.1-terra",
  "gpt-6-astra",
  "gpt-6-sol",
  "gpt-6-luna",
  "gpt-5.6-sol",
  "gpt-5.6-terra",
  "gpt-5.6-luna",
  "gpt-5.5",
];

const cacheFile = () => join(codexFolder(), "models_cache.json");
const configFile = () => join(codexFolder(), "config.toml");

export const subagents: Subagents = {
  rejects(model) {
    const cached = asList(parseObject(textOf(cacheFile()))?.models).flatMap((entry) =>
      asText(asObject(entry).slug) ?? []
    );
    const known = [...new Set([...cached, ...BUNDLED])];
    const hasOwnCatalogue = () => /^model_catalog_json\b/m.test(textOf(configFile()));
    return known.includes(model) || hasOwnCatalogue() ? undefined : `its catalogue holds ${known.join(", ")}`;
  },

  files(project, cwd) {
    const own = [...foldersUpFrom(cwd), ...(project ? [project.worktree] : [])].map((folder) => join(folder, ".codex"));
    const roles = [...new Set([...own, codexFolder()])].flatMap((folder) =>
      filesBelow(join(folder, "agents"), ".toml")
    );
    return [...roles, cacheFile(), configFile()];
  },

  // A role that config.toml declares elsewhere is not looked up: Codex itself prefers a role's model to a dispatch's.
  async pinsModel(agentType, files) {
    for (const file of files.filter((path) => path !== cacheFile() && path !== configFile())) {
      const role = await readRole(file);
      if (role && (role.name ?? basename(file).slice(0, -5)) === agentType) return asText(role.model) !== undefined;
    }
    return false;
  },
};

async function readRole(file: string): Promise<JsonObject | undefined> {
  const { parse } = await import("smol-toml");
  try {
    return parse(textOf(file));
  } catch {
    return undefined; // Codex ignores a malformed role.
  }
}
