// At a prompt, once a watched file's time has changed: the new text, and word of what no longer applies.
import type { Outcome, Reaction, Scene } from "../../core/reflex.ts";
import { exists } from "../../platform/files.ts";
import { join, shortenWithin } from "../../platform/path.ts";
import type { Project } from "../../state/project.ts";
import { readContext, remember, type RulesInContext, workOf } from "./context.ts";
import { foldersBetween, readHostCopies, rulesPaths } from "./read.ts";
import { remarkSection, rulesSections, shown } from "./section.ts";
import { type Watched, WATCHED_MARK } from "./watched.ts";

export function changesReaction(scene: Scene, project: Project): Reaction | undefined {
  const before = scene.marks.get<Watched>(WATCHED_MARK);
  // A hold brings all the rules when it lifts.
  if (before?.worktree !== project.worktree || scene.marks.has("hold-rules")) return undefined;
  return {
    access: { read: rulesPaths(project) },
    async run() {
      const context = await readContext(scene, project, before);
      // While a root file is unusable, as in the middle of an edit, what the model has of it and its imports stands.
      if (context.rules.faults.length > 0) context.watched.hashes = { ...before.hashes, ...context.watched.hashes };
      remember(scene, context);
      return news(before, context);
    },
  };
}

/** A host loads its own file of a subfolder when the agent works there, so from then on that is watched too. */
export async function watchReaction(scene: Scene, project: Project): Promise<Reaction | undefined> {
  const { host, marks, afterAnswer } = scene;
  const work = await workOf(scene, project);
  const watchMore = async () => {
    const before = marks.get<Watched>(WATCHED_MARK);
    if (before?.worktree !== project.worktree) return;
    const added = (await work!.folders()).flatMap((folder) => foldersBetween(project.worktree, folder))
      .map((folder) => join(folder, host.rules.name!)).filter((path) => !before.loaded.includes(path) && exists(path));
    if (added.length === 0) return;
    const { files, stamps } = await readHostCopies(project, host.rules, added, before.start, []);
    marks.set(WATCHED_MARK, {
      ...before,
      loaded: [...new Set([...before.loaded, ...added])],
      stamps: { ...stamps, ...before.stamps },
      hashes: { ...Object.fromEntries(files.map(({ path, sha256 }) => [path, sha256])), ...before.hashes },
    });
  };
  // After the answer, by when the thread reflex has read the turn.
  return work &&
    { access: { read: [...rulesPaths(project), ...work.read] }, run: () => void afterAnswer.push(watchMore) };
}

function news(before: Watched, { rules, copies, watched }: RulesInContext): Outcome {
  const { hashes, stamps, worktree } = watched;
  const nameOf = (path: string) => shortenWithin(worktree, path);
  const isTouched = (path: string) => stamps[path] !== before.stamps[path];
  const leftOut = rules.leftOut.filter(({ path }) => isTouched(path) && !hashes[path]);
  const faults = rules.faults.filter(({ file }) => isTouched(file!));
  const dropped = Object.keys(before.hashes).filter((path) =>
    !hashes[path] && !leftOut.some((file) => file.path === path)
  );
  // A file that was only renamed is neither new nor gone.
  const isRenamed = (sha256: string) => dropped.some((path) => before.hashes[path] === sha256);
  const files = [...rules.files, ...copies.files]
    .filter(({ sha256 }, index, all) => all.findIndex((other) => other.sha256 === sha256) === index)
    .filter(({ path, sha256 }) => before.hashes[path] !== sha256 && !isRenamed(sha256));
  const gone = dropped.filter((path) => !Object.values(hashes).includes(before.hashes[path]!)).map(nameOf);

  const changed = [...files, ...leftOut].map(({ path }) => nameOf(path));
  const lines = [
    ...(changed.length ? [`The rules in ${changed.join(", ")} have changed.`] : []),
    ...(gone.length ? [`The rules in ${gone.join(", ")} no longer apply.`] : []),
  ];
  const lead = `${lines.join(" ")}${files.length ? " What follows replaces your earlier copy." : ""}`;
  const remarks = dropped.length > 0 ? rules.remarks : [];
  const warnings = faults.map(({ message }) =>
    `${message} Until then a compaction will put this conversation on hold.`
  );
  return {
    sections: lines.length ? [remarkSection(lead), ...rulesSections({ files, leftOut })] : [],
    notices: [...lines, ...remarks, ...warnings].map((line) => `Rouse: ${shown(line)}`),
  };
}
