import type { Finding, ReviewModule } from "../../core/finding.ts";
import { tildePath } from "../../platform/system.ts";
import { readBriefing } from "./sections.ts";

export const review: ReviewModule["review"] = ({ home, config, projects }) => {
  const briefings = [
    readBriefing({ home, config }),
    ...projects.map((project) => readBriefing({ home, config, project }, ["state"])),
  ];
  const paths = briefings.flatMap(({ sections }) => sections.flatMap(({ path }) => path ? tildePath(path) : []));
  const listing: Finding = paths.length > 0
    ? { level: "info", message: ["Each conversation will open with:", ...paths].join("\n  ") }
    : {
      level: "info",
      message: "No soul core or now.md has been written yet.",
      cure: "rouse init shows where they go.",
    };
  return [
    listing,
    ...briefings.flatMap(({ problems }) => problems).map((message): Finding => ({
      level: "warning",
      message,
      cure: "Make it a readable text file, or remove it.",
    })),
  ];
};
