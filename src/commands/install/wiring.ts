// The hook entries are derived from the table of reflexes.
import type { EventKind, Tool } from "../../core/event.ts";
import type { Wiring } from "../../hosts/setup.ts";
import { realPath } from "../../platform/files.ts";
import { basename, isAbsolute } from "../../platform/path.ts";
import { findOnPath } from "../../platform/process.ts";
import { EXECUTABLE } from "../../platform/system.ts";
import { enabledReflexes } from "../../reflexes/table.ts";
import { homeArguments } from "../../state/home.ts";
import type { Extra } from "./extras.ts";
import { layoutFor } from "../../reflexes/reviews.ts";
import { livingProjects } from "../../state/project.ts";
import type { Installation } from "../../core/finding.ts";

/** Hosts are given this long where pre-flight checks may run; Rouse keeps its own shorter deadline. */
const SLOW_SECONDS = 300;

export function wiringFor(
  installation: Installation,
  choices: Pick<Wiring, "named" | Extra>,
): Wiring {
  const reflexes = enabledReflexes(installation.config);
  const holds = reflexes.some((reflex) => reflex.holds);
  return {
    binary: stablePath(),
    homeArguments: homeArguments(installation.home),
    events: new Set<EventKind>([
      ...reflexes.flatMap(({ events }) => events),
      ...(holds ? ["prompt", "tool"] as const : []),
    ]),
    tools: new Set<Tool["kind"]>([
      ...reflexes.flatMap(({ tools }) => tools ?? []),
      ...(holds ? ["shell", "edit"] as const : []),
    ]),
    slowSeconds: SLOW_SECONDS,
    layout: (cap) => layoutFor({ ...installation, projects: livingProjects(installation.config) }, cap),
    projects: installation.projects,
    ...choices,
  };
}

/** A package manager's link on PATH outlives the versioned folder that it points to. */
function stablePath(): string {
  const linked = findOnPath(basename(EXECUTABLE).replace(/\.exe$/, "")) ?? findOnPath("rouse");
  return linked && isAbsolute(linked) && realPath(linked) === realPath(EXECUTABLE) ? linked : EXECUTABLE;
}
