// What reading a line yields, and what the rules judge.
import type { Landmarks } from "./places.ts";

/** Where a line is about to run. */
export interface Setting extends Landmarks {
  cwd: string;
  user?: string;
  /** The checkout around `cwd`, and its branch. */
  checkout?: { root: string; branch?: string };
}

/** One program that the line would start, with its words expanded. A wrapper and what it wraps are a step each. */
export interface Step {
  program: string;
  args: string[];
  cwd: string;
  /** What it reads on standard input, as far as that is known. */
  input: string;
  writes: Write[];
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

export interface Write {
  path: string;
  text: string;
  appends: boolean;
}
