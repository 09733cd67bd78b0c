import type { Outcome, Reaction, Reflex, Scene } from "../../core/reflex.ts";
import { realPath } from "../../platform/files.ts";
import { shortenWithin } from "../../platform/path.ts";
import type { Project } from "../../state/project.ts";
import type { Rules } from "./collector.ts";
import { readContext, remember, type RulesInContext, workOf } from "./context.ts";
import { rulesPaths } from "./read.ts";
import { remarkSection, rulesSections, shown } from "./section.ts";
import { WATCHED_MARK } from "./watched.ts";
import type { WorkPlan } from "./work.ts";

export const react: Reflex = async (event, scene) => {
  const { project, marks } = scene;
  if (!project) return undefined;
  if (event.kind === "prompt") return (await import("./changes.ts")).changesReaction(scene, project);
  if (event.kind === "reply") return (await import("./changes.ts")).watchReaction(scene, project);
  if (event.kind !== "start") return open(scene, project, await workOf(scene, project), reloaded);
  if (event.source !== "resumed") return open(scene, project, undefined, unloaded);
  // A resumed conversation has its rules, and its next prompt brings what has changed. A fork has no record of them.
  return marks.has(WATCHED_MARK) ? undefined : open(scene, project, undefined, () => ({}));
};

export const recheck: Reflex = async (_, scene) => {
  const { project } = scene;
  if (!project) return { run: () => ({}) };
  // While the hold stands, the files that could be delivered must not come again with every command that passes.
  const tell: Tell = (context) => context.rules.faults[0] ? { hold: context.rules.faults[0] } : reloaded(context);
  return open(scene, project, await workOf(scene, project), tell);
};

type Tell = (context: RulesInContext) => Outcome;

function open(scene: Scene, project: Project, work: WorkPlan | undefined, tell: Tell): Reaction {
  const { call, host } = scene;
  const [here, start] = [call.cwd, call.launchFolder ?? call.turnFolder ?? call.cwd].map((folder) =>
    realPath(folder) ?? folder
  );
  const loaded = host.rules.loaded(start!, project.worktree);
  return {
    access: { read: [...rulesPaths(project), ...work?.read ?? []] },
    async run() {
      const folders = [...new Set([here!, ...await work?.folders() ?? [], start!])];
      const context = await readContext(scene, project, { folders, loaded, start: start! });
      remember(scene, context);
      return tell(context);
    },
  };
}

function unloaded({ rules, copies }: RulesInContext): Outcome {
  const isLoaded = (path: string, sha256?: string) =>
    copies.files.some((copy) => copy.path === path || copy.sha256 === sha256);
  const files = rules.files.filter(({ path, sha256 }) => !isLoaded(path, sha256));
  const leftOut = rules.leftOut.filter(({ path }) => !isLoaded(path));
  const warnings = rules.faults.map(({ message }) =>
    `${message} Until then a compaction will put this conversation on hold.`
  );
  return {
    sections: rulesSections({ files, leftOut }),
    notices: [...rules.remarks, ...warnings].map((line) => `Rouse: ${shown(line)}`),
  };
}

// The root's rules come even where the host has a copy, which may be stale or cut.
function reloaded({ rules, watched }: RulesInContext): Outcome {
  const remarks = rules.files.length === 0 ? rules.remarks : [];
  const sections = [...remarks.map((text) => remarkSection(`${text} Go on without it.`)), ...rulesSections(rules)];
  const notice = describe(rules, watched.worktree);
  const notices = [...rules.remarks.map((text) => `Rouse: ${text}`), ...(rules.files.length ? [notice] : [])];
  return { sections, notices: notices.map(shown), hold: rules.faults[0] };
}

function describe({ files, leftOut }: Rules, worktree: string): string {
  const names = files.map(({ name, sha256 }) => `${name} (SHA-256 ${sha256.slice(0, 12)})`);
  const missed = leftOut.map(({ path }) => shortenWithin(worktree, path));
  return `Rouse reloaded ${names.join(", ")}.${missed.length ? ` Left out: ${missed.join(", ")}.` : ""}`;
}
