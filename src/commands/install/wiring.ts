// The hook entries are derived from the table of reflexes.
import type { EventKind, Tool } from "../../core/event.ts";
import type { Wiring } from "../../hosts/setup.ts";
import { realPath } from "../../platform/files.ts";
import { basename, isAbsolute } from "../../platform/path.ts";
import { calledAs, findOnPath } from "../../platform/process.ts";
import { EXECUTABLE } from "../../platform/system.ts";
import { enabledReflexes } from "../../reflexes/table.ts";
import { homeArguments } from "../../state/home.ts";
import type { Extra } from "./extras.ts";
import { layoutFor } from "./layout.ts";
import { livingProjects } from "../../state/project.ts";
import type { Installation } from "../../core/finding.ts";
import type { Receipt } from "../../edit/receipt.ts";

export function wiringFor(installation: Installation, choices: Pick<Wiring, "binary" | "named" | Extra>): Wiring {
  const reflexes = enabledReflexes(installation.config);
  const holds = reflexes.some((reflex) => reflex.holds);
  return {
    homeArguments: homeArguments(installation.home),
    events: new Set<EventKind>([
      ...reflexes.flatMap(({ events }) => events),
      ...(holds ? ["prompt", "tool"] as const : []),
    ]),
    tools: new Set<Tool["kind"]>([
      ...reflexes.flatMap(({ tools }) => tools ?? []),
      ...(holds ? ["shell", "edit"] as const : []),
    ]),

    layout: (moment, host) =>
      layoutFor({ ...installation, projects: livingProjects(installation.config) }, moment, host),
    projects: installation.projects,
    ...choices,
  };
}

/** A link outlives the versioned folder that it points to: one on PATH, the one recorded, or the one just called. */
export async function stablePath({ binary: recorded }: Receipt): Promise<string> {
  const real = realPath(EXECUTABLE);
  const isLink = (path: string | undefined) => path && isAbsolute(path) && path !== real && realPath(path) === real;
  const onPath = [basename(EXECUTABLE).replace(/\.exe$/, ""), "rouse"].map(findOnPath);
  return [...onPath, recorded].find(isLink) ?? [await calledAs()].find(isLink) ?? EXECUTABLE;
}
