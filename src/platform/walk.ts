// What is below a folder.
import { factsOf, type FileFacts, listFolder, readUtf8 } from "./files.ts";
import { join } from "./path.ts";

/** Also ends a loop of links. */
const DEEPEST = 4;
const LARGEST_FILE = 4 << 20;

export function childrenOf(folder: string): string[] {
  try {
    return listFolder(folder).map((name) => join(folder, name));
  } catch {
    return []; // The host cannot list it either.
  }
}

interface WalkOptions {
  /** 1 is the folder's own entries. Links are followed, so set this or `enters`. */
  depth?: number;
  enters?(folder: string): boolean;
  /** Default: a folder that cannot be listed counts as empty. */
  list?(folder: string): string[];
}

/** All that is below a folder, by name, each folder after its content. */
export function* walk(folder: string, options: WalkOptions = {}): Generator<{ path: string; facts: FileFacts }> {
  const { depth = Infinity, enters = () => true, list = childrenOf } = options;
  for (const path of list(folder)) {
    const facts = factsOf(path);
    if (facts?.kind === "folder" && depth > 1 && enters(path)) yield* walk(path, { ...options, depth: depth - 1 });
    if (facts) yield { path, facts };
  }
}

/** Each file is named on its own, so that one which is a link into a dotfiles repository stays readable. */
export function filesBelow(folder: string, suffix: string): string[] {
  return [...walk(folder, { depth: DEEPEST })]
    .flatMap(({ path, facts }) => facts.kind === "file" && path.endsWith(suffix) ? path : []);
}

/** Empty for a file that is missing or cannot be read. */
export function textOf(path: string): string {
  try {
    return readUtf8(path, LARGEST_FILE) ?? "";
  } catch {
    return "";
  }
}
