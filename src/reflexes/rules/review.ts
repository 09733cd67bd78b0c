import { type Finding, type ReviewModule, warning } from "../../core/finding.ts";
import { trackedFiles } from "../../platform/git_index.ts";
import { basename, dirname, join } from "../../platform/path.ts";
import { tildePath } from "../../platform/system.ts";
import { type Project, projectTitle } from "../../state/project.ts";
import { readHostCopies, readRules } from "./read.ts";
import { RULES_FILE_NAMES } from "./root.ts";
import { rulesSections, shown } from "./section.ts";
import { repositoriesIn } from "../../state/parent_folder.ts";

export const review: ReviewModule["review"] = async ({ projects, config }) => {
  const findings: Finding[] = [];
  for (const project of projects) {
    const name = projectTitle(project);
    const { files, faults, leftOut, remarks } = await readRules(project, config);
    for (const { message } of faults) {
      findings.push({
        level: "fault",
        message: `A compaction in ${name} would put the conversation on hold.`,
        cure: message,
      });
    }
    for (const { path, what } of leftOut) {
      const message = shown(`${tildePath(path)} ${what}, so it is not among the rules of ${name}.`);
      findings.push(warning(message, "Put that right. Until then the agent gets only its name."));
    }
    for (const remark of remarks) findings.push({ level: "info", message: `${name}: ${remark}` });
    // In a parent folder each repository has its own.
    const isParent = !project.checkout && repositoriesIn(project.root).length > 0;
    if (files.length + faults.length + remarks.length === 0 && !isParent) {
      const cure = `Rouse uses the first of ${RULES_FILE_NAMES.join(", ")} as soon as one exists.`;
      findings.push({ level: "info", message: `${name} has no rules file.`, cure });
    }
  }
  return findings;
};

/** After a compaction, enough for work in every folder that has rules, as far as `rules.maxBytes` allows. */
export const sections: ReviewModule["sections"] = ({ projects, config }, moment, host) =>
  Promise.all(projects.map(async (project) => {
    const folders = moment === "start" ? [] : foldersWithRules(project);
    const { files, leftOut } = await readRules(project, config, { folders, host: host.rules });
    const loaded = moment === "start" ? host.rules.loaded(project.worktree, project.worktree) : [];
    const copies = await readHostCopies(project, host.rules, loaded, project.worktree, files);
    return rulesSections({
      files: files.filter(({ sha256 }) => !copies.files.some((copy) => copy.sha256 === sha256)),
      leftOut,
    });
  }));

function foldersWithRules({ checkout }: Project): string[] {
  const paths = (checkout && trackedFiles(checkout))?.filter((path) => RULES_FILE_NAMES.includes(basename(path)));
  return paths?.map((path) => dirname(join(checkout!.root, path))) ?? [];
}
