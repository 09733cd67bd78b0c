import type { Hold } from "../../core/reflex.ts";
import { exists, factsOf, linkTarget, readBytes, realPath } from "../../platform/files.ts";
import { sha256 } from "../../platform/hash.ts";
import { isWithin, resolve } from "../../platform/path.ts";
import { decodeText, EncodingError, messageOf, NOT_TEXT } from "../../platform/text.ts";
import type { Config } from "../../state/config.ts";
import type { Project } from "../../state/project.ts";

export const RULES_FILE_NAMES = ["AGENTS.md", "CLAUDE.md", "GEMINI.md"];

export interface RulesFile {
  name: string;
  path: string;
  /** Of the bytes on disk, like `sha256`. */
  size: number;
  sha256: string;
  text: string;
}

export interface Rules {
  files: RulesFile[];
  /** Why a file cannot be delivered. After a compaction each is a reason to hold. */
  faults: Hold[];
}

export function firstRulesFile(folder: string): string | undefined {
  return RULES_FILE_NAMES.find((name) => isThere(resolve(folder, name)));
}

/** The rules of the worktree in use, from disk. */
export async function readRules({ entry, root, worktree }: Project, config: Config): Promise<Rules> {
  const rules: Rules = { files: [], faults: [] };
  for (const name of entry.rules ?? [firstRulesFile(worktree) ?? []].flat()) {
    const path = resolve(worktree, name);
    // Only the registered root must have the file: other worktrees may be on a branch from before it.
    if (worktree !== root && !isThere(path)) continue;
    try {
      rules.files.push({ name, path, ...await readRulesFile(path, worktree, config.rules.maxBytes) });
    } catch (error) {
      const fault = error instanceof Fault
        ? error
        : error instanceof EncodingError
        ? new Fault(`is ${NOT_TEXT}`, "Save it as UTF-8")
        : new Fault(`cannot be read (${messageOf(error)})`, "Check its permissions");
      const message = `The rules file ${path} ${fault.message}. ${fault.cure}.`;
      rules.faults.push({ cause: `rules:${path}:${fault.message.replace(/\d+/g, "")}`, message, file: path });
    }
  }
  return rules;
}

class Fault extends Error {
  constructor(problem: string, readonly cure: string) {
    super(problem);
  }
}

async function readRulesFile(
  path: string,
  worktree: string,
  maxBytes: number,
): Promise<Omit<RulesFile, "name" | "path">> {
  const real = realPath(path);
  if (!isWithin(worktree, real ?? path)) {
    throw new Fault("leads outside the project", "Put the file itself in the project");
  }
  const facts = factsOf(path);
  if (!facts) throw new Fault("is missing", `Restore it, or change the project's "rules" in Rouse's config`);
  if (facts.kind !== "file") throw new Fault("is not a regular file", "Replace it with one");
  if (facts.size > maxBytes) {
    throw new Fault(
      `is ${facts.size} bytes, over the limit of ${maxBytes}`,
      `Shorten it, or raise "rules.maxBytes" in Rouse's config`,
    );
  }
  const bytes = readBytes(path, maxBytes) ?? new Uint8Array();
  const text = decodeText(bytes, path);
  if (text.trim() === "") throw new Fault("is empty", "Write the rules into it");
  return { size: bytes.length, sha256: await sha256(bytes), text };
}

// A dangling link counts, so that it is reported instead of passed over.
function isThere(path: string): boolean {
  return exists(path) || linkTarget(path) !== undefined;
}
