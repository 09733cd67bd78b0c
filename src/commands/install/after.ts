import { plural } from "../../platform/text.ts";
import { importTranscripts } from "../../history/import.ts";
import { recogniseRepository } from "../../history/recognise.ts";
import { swallow } from "../../state/swallow.ts";
import type { Installation } from "../../core/finding.ts";

/** What follows a real install. Returns lines for the user. */
export async function afterInstall({ home, config, projects }: Installation): Promise<string[]> {
  if (config.reflexes.thread === false || projects.length === 0) return [];
  const lines: string[] = [];
  for (const project of projects) {
    lines.push(await swallow(home, "repository", () => recogniseRepository(home, project)) ?? "");
  }
  const count = await importTranscripts(home, config, projects);
  if (count > 0) lines.push(`Read ${plural(count, "earlier conversation")}, so the next one starts with a thread.`);
  return lines.filter(Boolean);
}
