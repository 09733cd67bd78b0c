// What reading a line yields, and what the rules judge.
import type { KnownFolders } from "./places.ts";

/** Where a line is about to run. */
export interface Environment extends KnownFolders {
  cwd: string;
  user?: string;
  /** The checkout around `cwd`, and its branch. */
  checkout?: { root: string; branch?: string };
  /** Only for the few commands whose verdict depends on it. */
  disk?: Disk;
}

/** Looks at names, never into the user's files. Paths are in the form that `locate` gives. */
export interface Disk {
  exists(path: string): boolean;
  /** A branch whose ref is packed goes unseen. */
  hasBranch(name: string): boolean;
  /** The innermost one: a submodule, or a clone inside the project. */
  checkoutAt(folder: string): Environment["checkout"];
}

/** One program that the line would start, with its words expanded. A wrapper and what it wraps are an invocation each. */
export interface Invocation {
  program: string;
  args: string[];
  cwd: string;
  /** What it reads on standard input, as far as that is known. */
  input: string;
  writes: FileWrite[];
  /** The branch that is checked out where git runs. */
  branch?: string;
  /** It would run text from the network as code. */
  runsDownload?: boolean;
  /** A Windows command that also appears as its POSIX equal, which is the one for the built-in rules. */
  translated?: boolean;
  /** In a container, whose files are not the user's. */
  contained: boolean;
  /** The command as it was written. */
  source: string;
}

export interface FileWrite {
  path: string;
  text: string;
  appends: boolean;
}
