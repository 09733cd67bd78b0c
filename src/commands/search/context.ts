// The setup and the flags that `search`, `why`, `read` and `index` share.
import type { Input } from "../../cli/command.ts";
import { requireConfig, requireProject } from "../../cli/context.ts";
import { showsColour } from "../../cli/output.ts";
import { withProgress } from "../../cli/progress.ts";
import { type Archive, type ArchiveOptions, withArchive } from "../../history/search/archive.ts";
import { timeSince } from "../../history/search/dates.ts";
import type { WantedFile } from "../../history/search/edits.ts";
import { registeredWorkspace } from "../../history/search/index_job.ts";
import type { Workspace } from "../../history/search/workspace.ts";
import { UsageError } from "../../platform/errors.ts";
import { factsOf, realPath } from "../../platform/files.ts";
import { isAbsolute, resolve, shortenWithin } from "../../platform/path.ts";
import { typedCommand } from "../../platform/quote.ts";
import { EXECUTABLE, expandHome, now, tildePath, WORKING_DIRECTORY } from "../../platform/system.ts";
import { type Config, isSearchOn } from "../../state/config.ts";
import { confineCommand, type Home, homeArguments } from "../../state/home.ts";
import { type HitStyle, PLAIN_MARKS } from "./views.ts";

export async function inArchive<T>(
  home: Home,
  options: ArchiveOptions,
  use: (archive: Archive, config: Config) => T,
): Promise<T> {
  const config = await requireConfig(home);
  if (!isSearchOn(config)) {
    const reflex = config.reflexes.search === false ? "search" : "thread";
    throw new UsageError(`Search is off, since reflexes.${reflex} is false in ${tildePath(home.configFile)}.`);
  }
  if (!options.all) requireProject(config);
  const workspace = await registeredWorkspace(home, config, WORKING_DIRECTORY);
  if (!workspace) throw new UsageError("No project is registered. Run rouse install in one first.");
  confineCommand(home, workspace.access);
  return withProgress((onProgress) =>
    withArchive(workspace, config, { ...options, onProgress }, (archive) => use(archive, config))
  );
}

export function limitOf({ value }: Input, usual: number): number {
  const limit = value("limit") ?? String(usual);
  if (!/^0*[1-9]\d*$/.test(limit)) throw new UsageError(`--limit cannot be "${limit}": use a whole number from 1.`);
  return Number(limit);
}

export function sinceOf(written: string | undefined): number | undefined {
  const time = written ? timeSince(written, now()) : undefined;
  if (written && time === undefined) {
    throw new UsageError(`"${written}" is no time that Rouse knows. Write it as 3d, 2 weeks, yesterday or 2026-03-09.`);
  }
  return time;
}

/** A name that leads to no file from here is taken as the end of a path, which may since have been deleted. */
export function wantedFile({ folder, here, projectOf }: Workspace, written: string): WantedFile {
  const expanded = expandHome(written);
  const path = realPath(resolve(folder, expanded)) ?? resolve(folder, expanded);
  const kind = factsOf(path)?.kind;
  if (kind === "folder") throw new UsageError(`${written} is a folder. Name a file.`);
  if (!kind && !isAbsolute(expanded) && !/^\.\.?[\\/]/.test(expanded)) {
    return { path: expanded.replaceAll("\\", "/"), isExact: false };
  }
  return { path: shortenWithin((projectOf(resolve(path, "..")) ?? here).worktree, path), isExact: true };
}

export function terminalStyle({ home, has }: Input): HitStyle {
  return {
    read: (place) =>
      typedCommand([EXECUTABLE, "read", ...homeArguments(home), ...(has("all") ? ["--all"] : []), place]),
    marks: showsColour() ? ["\x1b[1;33m", "\x1b[0m"] : PLAIN_MARKS,
    showsFolder: has("all"),
  };
}
