// An agent works in its workspace, wherever `install` was run. Outside a project it gets no rules and no thread.
import type { Changes } from "../../edit/changes.ts";
import { realPath } from "../../platform/files.ts";
import { asObject, asText } from "../../platform/json.ts";
import { isWithin, join } from "../../platform/path.ts";
import { typedCommand } from "../../platform/quote.ts";
import { env, tildePath } from "../../platform/system.ts";
import { loadConfig } from "../../state/config.ts";
import { findProject, type Project } from "../../state/project.ts";
import { readConfig } from "./config.ts";
import { openclawFolder, openclawPath } from "./folder.ts";

/** `added` are the projects of this run, which are not in the config file yet. */
export async function workspaceNotes(changes: Changes, added: Project[]): Promise<string[]> {
  const { config } = await loadConfig(changes.home);
  const isRegistered = (folder: string) =>
    findProject(config, folder) || added.some(({ root }) => isWithin(root, realPath(folder) ?? folder));
  return workspaces(changes).filter((folder) => !isRegistered(folder)).map((folder) =>
    `The workspace ${
      tildePath(folder)
    } is not a registered project, so its agent gets no rules reload and no thread. ` +
    `To register it, run: ${typedCommand(["rouse", "install", "openclaw", "--project", folder])}`
  );
}

function workspaces(changes: Changes): string[] {
  const shared = asText(readConfig(changes, ["agents", "defaults", "workspace"]));
  const agents = Object.entries(asObject(readConfig(changes, ["agents", "entries"])));
  const sole = shared ?? env("OPENCLAW_WORKSPACE_DIR") ?? join(openclawFolder(), "workspace");
  const implied = (id: string) => shared ? join(shared, id) : join(openclawFolder(), `workspace-${id}`);
  const folders = agents.map(([id, agent]) =>
    asText(asObject(agent).workspace) ?? (agents.length === 1 ? sole : implied(id))
  );
  // OpenClaw fills in `${NAME}` from the Gateway's environment, which is not known here.
  return [...new Set(folders.length ? folders : [sole])].filter((folder) => !folder.includes("${")).map(openclawPath);
}
