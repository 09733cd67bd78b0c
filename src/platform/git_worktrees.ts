import { factsOf, readText } from "./files.ts";
import type { Checkout } from "./git.ts";
import { dirname, join, resolve } from "./path.ts";
import { childrenOf } from "./walk.ts";

const PATH_LIMIT = 4096;

/** The top folders of a repository's linked worktrees, as git recorded them. */
export function linkedWorktrees(checkout: Checkout | undefined): string[] {
  if (!checkout) return [];
  return childrenOf(join(checkout.commonDir, "worktrees")).flatMap((folder) => {
    const pointer = join(folder, "gitdir");
    const facts = factsOf(pointer);
    const target = facts?.kind === "file" && facts.size <= PATH_LIMIT && readText(pointer)?.trim();
    return target ? [dirname(resolve(folder, target))] : [];
  });
}
