// One rules file: where it may lie, and why it may be unusable.
import { factsOf, readBytes, realPath } from "../../platform/files.ts";
import { isWithin, join } from "../../platform/path.ts";
import { userHome } from "../../platform/system.ts";
import { decodeText, EncodingError, messageOf, NOT_TEXT } from "../../platform/text.ts";
import type { Project } from "../../state/project.ts";

export interface RulesText {
  /** Behind any links. */
  real: string;
  bytes: Uint8Array;
  text: string;
}

export interface RulesProblem {
  kind: "missing" | "empty" | "too large" | "unusable";
  /** Completes "The file…". */
  what: string;
  cure: string;
}

/**
 * The folder that links and imports may not leave, so that a cloned repository cannot put the user's other files
 * before the model. A package may use its repository's files, unless that repository is the home folder.
 */
export function boundaryOf({ worktree, checkout }: Project): string {
  const home = realPath(userHome() ?? "") ?? userHome();
  return checkout && isWithin(checkout.root, worktree) && !(home && isWithin(checkout.root, home))
    ? checkout.root
    : worktree;
}

export function readRulesFile(path: string, boundary: string, maxBytes: number): RulesText | RulesProblem {
  const unusable = (what: string, cure: string): RulesProblem => ({ kind: "unusable", what, cure });
  const real = realPath(path) ?? path;
  if (!isWithin(boundary, real) || isWithin(join(boundary, ".git"), real)) {
    return unusable("leads outside the project", "Put the file itself in the project");
  }
  const facts = factsOf(path);
  if (!facts) {
    return {
      kind: "missing",
      what: "is missing",
      cure: `Restore it, or change the project's "rules" in Rouse's config`,
    };
  }
  if (facts.kind !== "file") return unusable("is not a regular file", "Replace it with one");
  if (facts.size > maxBytes) {
    const cure = `Shorten it, or raise "rules.maxBytes" in Rouse's config`;
    return { kind: "too large", what: `is ${facts.size} bytes, over the limit of ${maxBytes}`, cure };
  }
  try {
    const bytes = readBytes(path, maxBytes) ?? new Uint8Array();
    const text = decodeText(bytes, path);
    return text.trim() ? { real, bytes, text } : { kind: "empty", what: "is empty", cure: "Write the rules into it" };
  } catch (error) {
    return error instanceof EncodingError
      ? unusable(`is ${NOT_TEXT}`, "Save it as UTF-8")
      : unusable(`cannot be read (${messageOf(error)})`, "Check its permissions");
  }
}

/** Whether there are no rules here at all, as against rules that cannot be delivered. */
export function isAbsent(read: RulesText | RulesProblem): boolean {
  return "kind" in read && (read.kind === "missing" || read.kind === "empty");
}
