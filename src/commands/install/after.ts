import { plural } from "../../platform/text.ts";
import { importTranscripts } from "../../history/import.ts";
import type { Installation } from "../../core/finding.ts";

/** What follows a real install. Returns lines for the user. */
export async function afterInstall({ home, config, projects }: Installation): Promise<string[]> {
  if (config.reflexes.thread === false || projects.length === 0) return [];
  const count = await importTranscripts(home, config, projects);
  return count > 0 ? [`Read ${plural(count, "earlier conversation")}, so the next one starts with a thread.`] : [];
}
