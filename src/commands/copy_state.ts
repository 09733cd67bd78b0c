// Copies a project's stored work, so that `show` and `doctor` can run hooks without changing it.
import { recentCards } from "../history/cards.ts";
import { FOLDING_MARK } from "../history/sync.ts";
import { HOSTS } from "../hosts/table.ts";
import { linkTarget, listFolder, readBytes, writeAtomically } from "../platform/files.ts";
import { join, relative } from "../platform/path.ts";
import { now } from "../platform/system.ts";
import { walk } from "../platform/walk.ts";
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
  const list = (folder: string) =>
    listFolder(folder).filter((name) => !isOfAnother(name) && !(folder === real.state && IDLE_STATE.includes(name)))
      .map((name) => join(folder, name));
  for (const { path, facts } of walk(real.state, { list, enters: (folder) => linkTarget(folder) === undefined })) {
    if (facts.kind === "file") copyFile(path, join(home.state, relative(real.state, path)));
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
