// What `install` adds beside the hooks: the MCP server, the directive and the skills.
import type { Places } from "../../hosts/places.ts";
import type { Wiring } from "../../hosts/setup.ts";
import { enabledReflexes } from "../../reflexes/table.ts";
import type { Changes } from "../../edit/changes.ts";
import { addDirective, removeDirectives } from "./directive.ts";
import type { HostReceipt } from "../../edit/receipt.ts";
import type { Installation } from "../../core/finding.ts";
import { addServer, removeServer } from "../../hosts/shared/server_entry.ts";
import { addSkills, removeSkills } from "./skills.ts";

export const EXTRAS = ["mcp", "resident", "directives", "skills"] as const;
export type Extra = typeof EXTRAS[number];

/** What the user has chosen for a host, now or earlier, over that host's defaults. */
export function extrasFor(places: Places, chosen: HostReceipt): Record<Extra, boolean> {
  const { needsDirective = false } = places;
  const resident = Boolean(places.resident && chosen.resident);
  return {
    resident,
    mcp: resident || (chosen.mcp ?? needsDirective),
    directives: chosen.directives ?? needsDirective,
    skills: chosen.skills ?? true,
  };
}

/** Stages them, takes out those that were switched off, and returns what the user should know. */
export function installExtras(
  changes: Changes,
  host: string,
  places: Places,
  wiring: Wiring,
  installation: Installation,
): string[] {
  const receipt = changes.receipt.hosts[host] ??= {};
  const notes: string[] = [];

  if (wiring.mcp) notes.push(...addServer(changes, places.servers, wiring, receipt));
  else removeServer(changes, places.servers, receipt);

  if (!wiring.directives) removeDirectives(changes, receipt);
  else if (wiring.named) {
    for (const { worktree } of wiring.projects) {
      notes.push(...addDirective(changes, places.directive(worktree), worktree, receipt));
    }
  } else if (
    wiring.projects.some(({ worktree }) => !receipt.directiveFiles?.includes(places.directive(worktree).path))
  ) {
    notes.push(`Its reload rule goes into the repository only if you name the host: rouse install ${host}`);
  }

  const reflexes = wiring.skills ? enabledReflexes(installation.config).map(({ name }) => name) : [];
  return [...notes, ...addSkills(changes, places.skills, { ...wiring, home: installation.home }, reflexes)];
}

export function uninstallExtras(changes: Changes, host: string, places: Places): void {
  const receipt = changes.receipt.hosts[host] ?? {};
  removeServer(changes, places.servers, receipt);
  removeDirectives(changes, receipt);
  removeSkills(changes, places.skills);
}
