// A process can give up its rights only once, so the server keeps what any of its calls may need.
import { linkedWorktrees } from "../../platform/git_worktrees.ts";
import { briefingAccess } from "../../reflexes/briefing/sections.ts";
import type { Access } from "../../platform/confine.ts";
import { join } from "../../platform/path.ts";
import { ADMIN_CONFIG_FILE, type Config } from "../../state/config.ts";
import { workspaceOf } from "../../history/search/workspace.ts";
import type { Home } from "../../state/home.ts";
import { findProject, livingProjects, type Project, projectPaths } from "../../state/project.ts";
import { rulesPaths } from "../../reflexes/rules/read.ts";
import { planWake } from "../../reflexes/wake/wake.ts";
import { isOn } from "./context.ts";

interface ServerAccess {
  needs: Access[];
  /** The projects' roots and worktrees. */
  folders: string[];
}

/** For the projects registered now and the reflexes that are on now. `folder` is where the server was started. */
export async function serverAccess(home: Home, config: Config, folder: string): Promise<ServerAccess> {
  const registered = [findProject(config, folder) ?? [], livingProjects(config)].flat();
  const linked = registered.flatMap(({ checkout }) => linkedWorktrees(checkout));
  const projects = [...registered, ...linked.flatMap((top) => findProject(config, top) ?? [])];
  const folders = [...new Set(projects.flatMap(({ root, worktree }) => [root, worktree]))];
  // The rail needs `run` to hand a command from any other folder to an ordinary hook, and handoffs to
  // have git recognise a repository.
  const needs: Access[] = [{
    read: [ADMIN_CONFIG_FILE, ...folders, ...projects.flatMap(gitPaths)],
    run: isOn(config, "guard") || isOn(config, "briefing"),
  }];
  if (isOn(config, "thread") && projects[0]) {
    needs.push({ ...(await workspaceOf(home, config, projects[0].worktree)).access, run: true });
  }
  if (isOn(config, "rules")) needs.push({ read: projects.flatMap(rulesPaths) });
  if (isOn(config, "briefing")) needs.push(briefingAccess({ home, config }));
  if (isOn(config, "wake")) needs.push((await planWake({ home, config })).access);
  return { needs, folders };
}

// Unlike a hook, the server resolves projects once it is confined, and a project may lie below its `.git`.
function gitPaths(project: Project): string[] {
  return project.checkout ? [...projectPaths(project), join(project.checkout.root, ".git")] : [];
}
