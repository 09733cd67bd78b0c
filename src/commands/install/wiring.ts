// The hook entries are derived from the table of reflexes.
import type { EventKind, Tool } from "../../core/event.ts";
import type { Wiring } from "../../hosts/setup.ts";
import { HOOK_TOOL, SERVER_NAME } from "../../core/mcp_names.ts";
import { realPath } from "../../platform/files.ts";
import type { JsonObject } from "../../platform/json.ts";
import { basename, isAbsolute } from "../../platform/path.ts";
import { findOnPath } from "../../platform/process.ts";
import { EXECUTABLE } from "../../platform/system.ts";
import { enabledReflexes } from "../../reflexes/table.ts";
import { homeArguments } from "../../state/home.ts";
import type { Extra } from "./extras.ts";
import { layoutFor, livingProjects, type Subject } from "../../reflexes/reviews.ts";

/** Hosts are given this long where pre-flight checks may run; Rouse keeps its own shorter deadline. */
const SLOW_SECONDS = 300;
/** The timeout of the other entries. */
export const QUICK_SECONDS = 15;

export function wiringFor(
  subject: Subject,
  choices: Pick<Wiring, "named" | Extra>,
): Wiring {
  const reflexes = enabledReflexes(subject.config);
  const holds = reflexes.some((reflex) => reflex.holds);
  return {
    binary: stablePath(),
    homeArguments: homeArguments(subject.home),
    events: new Set<EventKind>([
      ...reflexes.flatMap(({ events }) => events),
      ...(holds ? ["prompt", "tool"] as const : []),
    ]),
    tools: new Set<Tool["kind"]>([
      ...reflexes.flatMap(({ tools }) => tools ?? []),
      ...(holds ? ["shell", "edit"] as const : []),
    ]),
    slowSeconds: SLOW_SECONDS,
    layout: (cap) => layoutFor({ ...subject, projects: livingProjects(subject.config) }, cap),
    projects: subject.projects,
    ...choices,
  };
}

/** A package manager's link on PATH outlives the versioned folder that it points to. */
function stablePath(): string {
  const linked = findOnPath(basename(EXECUTABLE).replace(/\.exe$/, "")) ?? findOnPath("rouse");
  return linked && isAbsolute(linked) && realPath(linked) === realPath(EXECUTABLE) ? linked : EXECUTABLE;
}

/** The words of an installed entry. The `--part` after the host's name is how `install` knows its own. */
export function hookWords(wiring: Wiring, host: string, slot: string[] = ["--part", "all"]): string[] {
  return [wiring.binary, "hook", host, ...slot, ...wiring.homeArguments];
}

/** A hook entry that hands a shell command to the running MCP server, with these further fields of the payload. */
export function residentEntry(host: string, fields: string[] = []): JsonObject {
  const filledIn = ["hook_event_name", "session_id", "cwd", "tool_name", ...fields].map((
    name,
  ) => [name, `\${${name}}`]);
  const payload = { ...Object.fromEntries(filledIn), tool_input: { command: "${tool_input.command}" } };
  return { type: "mcp_tool", server: SERVER_NAME, tool: HOOK_TOOL, input: { host, payload } };
}
