import { findCheckout } from "../platform/git.ts";
import { linkedWorktrees } from "../platform/git_worktrees.ts";
import { isWithin } from "../platform/path.ts";
import type { Config } from "../state/config.ts";
import type { Home } from "../state/home.ts";
import { livingProjects } from "../state/project.ts";
import { eraseFolder } from "./erase.ts";

/** Looks around before confinement, and returns the step that erases. A project registered inside this one stays. */
export function projectEraser(home: Home, config: Config, root: string): () => void {
  const inner = livingProjects(config).map(({ repository }) => repository)
    .filter((other) => other !== root && isWithin(root, other));
  const checkout = findCheckout(root);
  const worktrees = checkout?.repository === root ? linkedWorktrees(checkout) : [];
  return () => eraseFolder(home, root, inner, worktrees);
}
