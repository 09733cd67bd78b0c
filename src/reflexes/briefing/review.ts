import type { Finding, ReviewModule } from "../../core/finding.ts";
import { tildePath } from "../../platform/system.ts";
import { readBriefing } from "./sections.ts";

export const review: ReviewModule["review"] = ({ home, config, projects }) => {
  const briefings = (projects.length > 0 ? projects : [undefined]).map((project) =>
    readBriefing({ home, config, project, cards: [], handoffs: [] })
  );
  const paths = new Set(
    briefings.flatMap(({ sections }) => sections.flatMap(({ path }) => path ? tildePath(path) : [])),
  );
  const problems = new Set(briefings.flatMap(({ problems }) => problems));
  const listing: Finding = paths.size > 0
    ? { level: "info", message: ["Each conversation will open with:", ...paths].join("\n  ") }
    : {
      level: "info",
      message: "No soul core or now.md has been written yet.",
      cure: "rouse init shows where they go.",
    };
  return [
    listing,
    ...[...problems].map((message): Finding => ({
      level: "warning",
      message,
      cure: "Put that right, or remove the file.",
    })),
  ];
};

export const sections: ReviewModule["sections"] = ({ home, config, projects }, moment) =>
  [undefined, ...projects].map((project) =>
    readBriefing({ home, config, project, cards: [] }, moment === "start" ? ["soul", "now"] : ["soul"]).sections
  );
