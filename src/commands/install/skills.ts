// Writes the skills of the enabled reflexes into a host's folder, never over one of the user's own.
import { nearestExisting } from "../../cli/paths.ts";
import type { SkillPlace } from "../../hosts/places.ts";
import { factsOf, linkTarget } from "../../platform/files.ts";
import { dirname, join } from "../../platform/path.ts";
import { tildePath } from "../../platform/system.ts";
import type { Changes } from "../../edit/changes.ts";
import { authorOf, seal } from "../../edit/sealed_file.ts";
import { type Skill, type SkillContext, SKILLS } from "./skill_texts.ts";

export const SKILL_FILE = "SKILL.md";
const PREFIX = "rouse-";

export function addSkills(changes: Changes, place: SkillPlace, context: SkillContext, reflexes: string[]): string[] {
  const wanted = SKILLS.filter(({ reflex }) => reflexes.includes(reflex));
  if (!mayWriteIn(place.folder())) {
    return wanted.length
      ? [`No skills were written, because ${tildePath(place.folder())} is not a writable folder.`]
      : [];
  }
  removeSkills(changes, place);
  return wanted.flatMap((skill) => addSkill(changes, place, skill, context) ?? []);
}

/** Leaves any skill that the user has edited. */
export function removeSkills(changes: Changes, place: SkillPlace): void {
  for (const path of SKILLS.flatMap(namesOf).map((name) => fileOf(place, name))) {
    if (authorOf(changes, path) === "rouse") changes.write(path, undefined);
  }
}

function addSkill(changes: Changes, place: SkillPlace, skill: Skill, context: SkillContext): string | undefined {
  for (const name of namesOf(skill)) {
    const path = fileOf(place, name);
    const author = authorOf(changes, path);
    if (author === "both") return `You have edited the skill ${name}, so it was left as it is.`;
    const isTaken = [path, ...place.namesakes?.(name) ?? []].some((each) => authorOf(changes, each) === "user");
    if (isTaken || !mayWriteIn(dirname(path)) || linkTarget(path) !== undefined) continue;
    const frontMatter = `---\nname: ${name}\ndescription: ${JSON.stringify(skill.description)}\n---\n`;
    changes.write(path, seal(`${frontMatter}\n${skill.body(context).trim()}\n`));
    return name === skill.name ? undefined : `You have your own skill named ${skill.name}, so Rouse's is ${name}.`;
  }
  return `You have your own skill named ${skill.name}, so Rouse's was not written.`;
}

function namesOf({ name }: Skill): string[] {
  return name.startsWith(PREFIX) ? [name] : [name, PREFIX + name];
}

function fileOf(place: SkillPlace, name: string): string {
  return join(place.folder(), name, SKILL_FILE);
}

// Skills are a convenience: a folder that a dotfiles manager keeps read-only must not stop the whole install.
function mayWriteIn(folder: string): boolean {
  const facts = factsOf(nearestExisting(folder));
  return facts?.kind === "folder" && (facts.mode & 0o222) !== 0;
}
