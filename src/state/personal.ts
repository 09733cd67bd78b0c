// Where the personal files are: Rouse's own, else Lararium's, which are read in place and never written.
import { exists } from "../platform/files.ts";
import { isAbsolute, join } from "../platform/path.ts";
import { env, inUserHome, userHome } from "../platform/system.ts";
import type { Home } from "./home.ts";
import type { Project } from "./project.ts";

export type PersonalFile = "soul" | "now" | "heartbeat" | "handoff";
export type PersonalFiles = Partial<Record<PersonalFile, string>>;

/** The places to look, in order. Rouse's own heartbeat and handoffs belong to a project and are under state/. */
export function personalPlaces(home: Home): Record<PersonalFile, string[]> {
  const { root, assistant } = larariumFolders();
  const below = (folder: string | undefined, ...path: string[]) => folder ? [join(folder, ...path)] : [];
  return {
    soul: [join(home.root, "soul", "core.md"), ...below(assistant, "soul", "core.md")],
    now: [join(home.root, "now.md"), ...below(root ?? userHome(), "brain", "now.md")],
    heartbeat: below(assistant, "soul", "heartbeat.md"),
    handoff: below(assistant, "handoff.md"),
  };
}

/**
 * The first of each file's places that exists. The user never gave Lararium's files to Rouse, so they count only in a
 * registered project. Looking for a missing file is slow, so needless lookups are skipped.
 */
export function findPersonalFiles(home: Home, project: Project | undefined): PersonalFiles {
  const { soul, now, heartbeat, handoff } = personalPlaces(home);
  if (!project) return { soul: soul.slice(0, 1).find(exists), now: now.slice(0, 1).find(exists) };
  const { assistant } = larariumFolders();
  if (!assistant || !exists(assistant)) return { soul: soul.slice(0, 1).find(exists), now: now.find(exists) };
  return {
    soul: soul.find(exists),
    now: now.find(exists),
    heartbeat: heartbeat.find(exists),
    handoff: handoff.find(exists),
  };
}

function larariumFolders(): { root?: string; assistant?: string } {
  const root = env("LARARIUM_ROOT");
  return root && isAbsolute(root) ? { root, assistant: root } : { assistant: userHome() && inUserHome(".assistant") };
}
