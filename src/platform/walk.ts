// Finding and reading the files in which a host's subagents are defined.
import { factsOf, listFolder, readUtf8 } from "./files.ts";
import { dirname, join } from "./path.ts";

/** Also ends a loop of links. */
const DEEPEST = 4;
const LARGEST_FILE = 4 << 20;

/** The folder and all above it, nearest first. */
export function foldersUpFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersUpFrom(dirname(folder))];
}

export function childrenOf(folder: string): string[] {
  try {
    return listFolder(folder).map((name) => join(folder, name));
  } catch {
    return []; // The host cannot list it either.
  }
}

/** Each file is named on its own, so that one which is a link into a dotfiles repository stays readable. */
export function filesBelow(folder: string, suffix: string, depth: number = DEEPEST): string[] {
  return childrenOf(folder).flatMap((path) => {
    const kind = factsOf(path)?.kind;
    if (kind === "folder" && depth > 1) return filesBelow(path, suffix, depth - 1);
    return kind === "file" && path.endsWith(suffix) ? [path] : [];
  });
}

/** Empty for a file that is missing or cannot be read. */
export function textOf(path: string): string {
  try {
    return readUtf8(path, LARGEST_FILE) ?? "";
  } catch {
    return "";
  }
}
