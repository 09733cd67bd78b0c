import { pagesNeeded } from "../../core/pages.ts";
import type { Finding, ReviewModule } from "../../core/finding.ts";
import { readRules, RULES_FILE_NAMES } from "./read.ts";
import { rulesSection } from "./section.ts";

const LEAST_PAGES = 4;
/** Room for a file to grow before `install` must be run again. */
const HEADROOM = 0.85;

export const review: ReviewModule["review"] = async ({ projects, config }) => {
  const findings: Finding[] = [];
  for (const project of projects) {
    const { files, faults } = await readRules(project, config);
    for (const { message } of faults) {
      findings.push({
        level: "fault",
        message: `A compaction in ${project.name} would put the conversation on hold.`,
        cure: message,
      });
    }
    if (files.length + faults.length === 0) {
      const cure = `Rouse uses the first of ${RULES_FILE_NAMES.join(", ")} as soon as one exists.`;
      findings.push({ level: "info", message: `${project.name} has no rules file.`, cure });
    }
  }
  return findings;
};

export const layout: ReviewModule["layout"] = async ({ projects, config }, cap) => {
  let pages = LEAST_PAGES;
  for (const project of projects) {
    const { files } = await readRules(project, config);
    pages = Math.max(pages, pagesNeeded(files.map(rulesSection), { ...cap, limit: Math.floor(cap.limit * HEADROOM) }));
  }
  return { rules: pages };
};
