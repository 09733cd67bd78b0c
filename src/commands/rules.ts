import type { Command } from "../cli/command.ts";
import { requireConfig, requireProject } from "../cli/context.ts";
import { confineCommand } from "../state/home.ts";
import { printJson, warn } from "../cli/output.ts";
import { renderWhole } from "../core/fit.ts";
import { exists, realPath } from "../platform/files.ts";
import { resolve } from "../platform/path.ts";
import { isTerminal, writeOut } from "../platform/stdio.ts";
import { WORKING_DIRECTORY } from "../platform/system.ts";
import { printable } from "../platform/text.ts";
import { readRules, rulesPaths } from "../reflexes/rules/read.ts";
import { RULES_FILE_NAMES } from "../reflexes/rules/root.ts";
import { rulesSections, shown } from "../reflexes/rules/section.ts";
import { withProject } from "../state/project.ts";
import { repositoriesNamed } from "../state/parent_folder.ts";

export const command: Command = {
  summary: "Print the rules that apply in this folder, for any other harness",
  flags: {
    format: { choices: ["markdown", "json"], about: "Default: markdown" },
    json: { about: "The same as --format json" },
    project: { value: "DIR", about: "This folder's rules, registered or not" },
  },
  examples: [
    ["rouse rules", "The block that follows a compaction"],
    ["rouse rules --format json", "Path, size, SHA-256 and text of each file"],
  ],

  async run(input) {
    const wanted = input.value("project") ?? ".";
    const typed = resolve(WORKING_DIRECTORY, wanted);
    const loaded = await requireConfig(input.home);
    const named = exists(typed) ? [] : repositoriesNamed(loaded, wanted);
    const folder = named.length === 1 ? named[0]! : typed;
    const config = input.has("project") ? withProject(loaded, folder) : loaded;
    const project = requireProject(config, folder);
    const here = realPath(folder) ?? folder;
    confineCommand(input.home, { read: rulesPaths(project) });

    const { files, faults, leftOut, remarks } = await readRules(project, config, { folders: [here] });
    const problems = faults.map(({ message }) => message);
    if (input.has("json") || input.value("format") === "json") {
      printJson({ project: project.name, files, problems, leftOut });
    } else if (files.length > 0) {
      const block = `${renderWhole(rulesSections({ files, leftOut }))}\n`;
      writeOut(isTerminal("stdout") ? printable(block) : block);
    }
    for (const line of [...problems, ...remarks]) warn(`rouse: ${shown(line)}`);
    if (files.length + problems.length + remarks.length === 0) {
      warn(`rouse: ${project.worktree} has none of ${RULES_FILE_NAMES.join(", ")}.`);
    }
    return problems.length > 0 ? 1 : 0;
  },
};
