// Copies a project's stored work, so that `show` and `doctor` can run hooks without changing it.
import { recentCards } from "../history/cards.ts";
import { FOLDING_MARK } from "../history/sync.ts";
import { HOSTS } from "../hosts/table.ts";
import { factsOf, linkTarget, listFolder, readBytes, writeAtomically } from "../platform/files.ts";
import { join } from "../platform/path.ts";
import { now } from "../platform/system.ts";
import type { Home } from "../state/home.ts";
import { Marks } from "../state/marks.ts";
import type { Project } from "../state/project.ts";

/** Nothing in these is injected at a start. */
const IDLE_STATE = ["logs", "daily", "voice", "index", "passages", "last-run", "pruned.json", "scratch"];

/** Copies what a start or a compaction in this project reads, and the state of the conversation `extra`. */
export function copyState(real: Home, home: Home, project: Project, extra?: string): void {
  const recent = recentCards(real, project).flatMap(({ conversation, continues = [] }) => [conversation, ...continues]);
  const wanted = new Set(extra ? [...recent, extra] : recent);
  const isOfAnother = (name: string) =>
    HOSTS.some((host) => name.startsWith(`${host.name}_`)) && !wanted.has(name.split(".")[0]!);
  const copy = (from: string, to: string) => {
    if (factsOf(from)?.kind !== "folder" || linkTarget(from) !== undefined) return copyFile(from, to);
    for (const name of listFolder(from)) if (!isOfAnother(name)) copy(join(from, name), join(to, name));
  };
  for (const name of listFolder(real.state)) {
    if (!IDLE_STATE.includes(name)) copy(join(real.state, name), join(home.state, name));
  }
  // No worker may start on a long transcript: it would outlive the scratch folder.
  for (const conversation of wanted) new Marks(home, conversation).set(FOLDING_MARK, { at: now() });
}

export function copyFile(from: string, to: string): void {
  let bytes: Uint8Array | undefined;
  try {
    bytes = readBytes(from);
  } catch { /* A hook could not read it either, and the review says so. */ }
  if (bytes) writeAtomically(to, bytes);
}
