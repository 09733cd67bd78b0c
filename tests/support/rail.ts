// The safety rail as a pure function, in a made-up home. Commands are data and are never run.
import { courseOf } from "../../src/reflexes/guard/course.ts";
import { findingOf } from "../../src/reflexes/guard/finding.ts";
import { judge } from "../../src/reflexes/guard/judge.ts";
import { RULES } from "../../src/reflexes/guard/rules/table.ts";
import { WINDOWS_READERS } from "../../src/reflexes/guard/windows/read.ts";
import { defaultConfig } from "../../src/state/config_shape.ts";
import { fixture } from "./lab.ts";
import { fillSecrets } from "./secrets.ts";

const PROJECT = "/home/user/project";

export const SETTING = {
  cwd: PROJECT,
  home: "/home/user",
  user: "user",
  project: PROJECT,
  checkout: { root: PROJECT, branch: "feature/x" },
};

export function guardSettings(settings = {}) {
  return { ...defaultConfig().guard, ...settings };
}

/** With every reader and rule loaded. */
export function findingFor(line, { dialect = "posix", setting = {}, ...settings } = {}) {
  const course = courseOf(line, dialect, { ...SETTING, ...setting }, WINDOWS_READERS);
  const offence = judge(course, RULES, guardSettings(settings));
  return offence && findingOf(offence);
}

export function verdictFor(line, options) {
  return findingFor(line, options)?.decision ?? "pass";
}

function readCorpus(path) {
  return Deno.readTextFileSync(path).trim().split("\n").map((line) => JSON.parse(line))
    .map((entry) => ({ ...entry, command: fillSecrets(entry.command) }));
}

/** Every labelled command in fixtures/guard. */
export const CORPUS = [...Deno.readDirSync(fixture("guard"))].map(({ name }) => name)
  .filter((name) => name.endsWith(".jsonl")).sort().flatMap((name) => readCorpus(fixture("guard", name)));
