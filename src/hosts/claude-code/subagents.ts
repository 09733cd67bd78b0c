import { basename, foldersUpFrom, isWithin, join, shortenWithin } from "../../platform/path.ts";
import { childrenOf, filesBelow, textOf } from "../../platform/walk.ts";
import type { Subagents } from "../host.ts";
import { claudeFolder } from "./folder.ts";
import { splitFrontMatter, yamlValues } from "../../platform/front_matter.ts";

const MODELS = ["sonnet", "opus", "haiku", "fable"];

export const subagents: Subagents = {
  rejects: (model) => MODELS.includes(model) ? undefined : `a dispatch takes only ${MODELS.join(", ")}`,

  files(project, cwd) {
    const own = [...foldersUpFrom(cwd), ...(project ? [project.worktree] : [])].map((folder) =>
      join(folder, ".claude")
    );
    const plugins = childrenOf(pluginCache()).flatMap(childrenOf).flatMap(childrenOf);
    return [...new Set([...own, claudeFolder(), ...plugins])].flatMap((folder) =>
      filesBelow(join(folder, "agents"), ".md")
    );
  },

  pinsModel(agentType, files) {
    for (const file of files) {
      const { front } = splitFrontMatter(textOf(file));
      const [name] = yamlValues(front, /^name$/);
      if (pluginPrefix(file) + (name || basename(file).slice(0, -3)) === agentType) {
        return yamlValues(front, /^model$/).length > 0;
      }
    }
    // A plugin that was loaded from elsewhere may well name a model, and a routed one would override it.
    return agentType.includes(":");
  },
};

/** Holds MARKETPLACE/PLUGIN/VERSION. */
function pluginCache(): string {
  return join(claudeFolder(), "plugins", "cache");
}

function pluginPrefix(file: string): string {
  return isWithin(pluginCache(), file) ? `${shortenWithin(pluginCache(), file).split("/")[1]}:` : "";
}
