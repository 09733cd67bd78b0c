// A process can give up its rights only once, so the server keeps what any of its calls may need.
import { briefingAccess } from "../briefing/sections.ts";
import { livingProjects } from "../install/review.ts";
import type { Access } from "../platform/confine.ts";
import { linkedWorktrees, settingOf } from "../reentry/setting.ts";
import type { Config } from "../state/config.ts";
import type { Home } from "../state/home.ts";
import { findProject, projectPaths } from "../state/project.ts";
import { planWake } from "../wake/wake.ts";
import { isOn } from "./desk.ts";

/** For the projects registered now and the reflexes that are on now. `folder` is where the server was started. */
export async function serverAccess(home: Home, config: Config, folder: string): Promise<Access[]> {
  const projects = [findProject(config, folder) ?? [], livingProjects(config)].flat();
  const needs: Access[] = projects.map((project) => ({
    read: [project.root, ...projectPaths(project), ...linkedWorktrees(project.checkout)],
  }));
  if (isOn(config, "thread") && projects[0]) {
    needs.push((await settingOf(home, config, projects[0].worktree)).access, { run: true });
  }
  if (isOn(config, "briefing")) needs.push(briefingAccess({ home, config }));
  if (isOn(config, "wake")) needs.push((await planWake({ home, config })).access);
  return needs;
}
