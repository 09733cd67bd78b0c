import { pagesNeeded } from "../../core/pages.ts";
import type { Outcome, Reaction, Reflex, Scene } from "../../core/reflex.ts";
import { readRules, type RulesFile } from "./read.ts";
import { rulesSection } from "./section.ts";

export const react: Reflex = (event, scene) => {
  if (event.kind === "compacted") return reload(scene);
  const { project, config, host } = scene;
  if (!project || (event.kind === "start" && event.source === "resumed")) return undefined;
  return {
    access: { read: [project.worktree] },
    async run() {
      const { files, faults } = await readRules(project, config);
      const unloaded = files.filter((file) => !host.loadsRules(file, project.worktree));
      const notices = faults.map(({ message }) =>
        `Rouse: ${message} Until then a compaction will put this conversation on hold.`
      );
      return { sections: unloaded.map(rulesSection), notices };
    },
  };
};

export const recheck: Reflex = (_, scene) => reload(scene) ?? { run: () => ({}) };

function reload({ project, config, configUnreadable, home, slot }: Scene): Reaction | undefined {
  if (configUnreadable && !project) {
    const message =
      `The rules cannot be reloaded, because Rouse's config is unreadable (${configUnreadable}). Repair that file.`;
    return { run: () => ({ hold: { cause: "config", message, file: home.configFile } }) };
  }
  return project && {
    access: { read: [project.worktree] },
    async run(): Promise<Outcome> {
      const { files, faults } = await readRules(project, config);
      const sections = files.map(rulesSection);
      const isOutgrown = slot.layout && slot.cap && pagesNeeded(sections, slot.cap) > slot.pages;
      const notice = reloaded(files) +
        (isOutgrown ? " It no longer fits the installed hooks whole: run rouse install again." : "");
      return { sections, notices: files.length ? [notice] : [], hold: faults[0] };
    },
  };
}

function reloaded(files: RulesFile[]): string {
  return `Rouse reloaded ${files.map(({ name, sha256 }) => `${name} (SHA-256 ${sha256.slice(0, 12)})`).join(", ")}.`;
}
