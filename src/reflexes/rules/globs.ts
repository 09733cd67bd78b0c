import picomatch from "picomatch/posix.js";
import { linkTarget } from "../../platform/files.ts";
import { basename, relative, resolve } from "../../platform/path.ts";
import { walk } from "../../platform/walk.ts";

const NEVER_ENTERED = [".git", "node_modules"];

/** The files below `folder` that match, in the order of their names. */
export function filesMatching(folder: string, pattern: string): string[] {
  const { base, glob } = picomatch.scan(pattern);
  const start = resolve(folder, base);
  const isMatch = picomatch(glob, { dot: true });
  const found = walk(start, {
    depth: glob.includes("**") ? Infinity : glob.split("/").length,
    enters: (path) => !NEVER_ENTERED.includes(basename(path)) && linkTarget(path) === undefined,
  });
  return [...found].filter(({ path, facts }) =>
    facts.kind === "file" && isMatch(relative(start, path).replaceAll("\\", "/"))
  ).map(({ path }) => path);
}
