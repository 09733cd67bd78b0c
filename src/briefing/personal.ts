// Where the personal files are: Rouse's own, else Lararium's, which are read in place and never written.
import { isAbsolute, join } from "../platform/path.ts";
import { env, inUserHome, userHome } from "../platform/system.ts";
import type { Home } from "../state/home.ts";

export type PersonalFile = "soul" | "now" | "heartbeat" | "handoff";

/** The places to look, in order. Rouse's own heartbeat and handoffs belong to a project and are under state/. */
export function personalPlaces(home: Home): Record<PersonalFile, string[]> {
  const given = env("LARARIUM_ROOT");
  const root = given && isAbsolute(given) ? given : undefined;
  const assistant = root ?? (userHome() && inUserHome(".assistant"));
  const below = (folder: string | undefined, ...path: string[]) => folder ? [join(folder, ...path)] : [];
  return {
    soul: [join(home.root, "soul", "core.md"), ...below(assistant, "soul", "core.md")],
    now: [join(home.root, "now.md"), ...below(root ?? userHome(), "brain", "now.md")],
    heartbeat: below(assistant, "soul", "heartbeat.md"),
    handoff: below(assistant, "handoff.md"),
  };
}
