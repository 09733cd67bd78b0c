// The safety rail as a pure function, in a made-up home. Commands are data and are never run.
import { parseLine } from "../../src/reflexes/guard/parse_line.ts";
import { explain } from "../../src/reflexes/guard/explain.ts";
import { judge } from "../../src/reflexes/guard/judge.ts";
import { allRules } from "../../src/reflexes/guard/rules/groups.ts";
import { WINDOWS_READERS } from "../../src/reflexes/guard/windows/read.ts";
import { defaultConfig } from "../../src/state/config_shape.ts";
import { fixture } from "./lab.ts";
import { fillSecrets } from "./secrets.ts";

export const RULES = await allRules();

const PROJECT = "/home/user/project";

export const ENVIRONMENT = {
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
export function explanationFor(line, { dialect = "posix", environment = {}, ...settings } = {}) {
  const parsed = parseLine(line, dialect, { ...ENVIRONMENT, ...environment }, WINDOWS_READERS);
  const violation = judge(parsed, RULES, { guard: guardSettings(settings) });
  return violation && explain(violation);
}

export function verdictFor(line, options) {
  return explanationFor(line, options)?.decision ?? "pass";
}

function readCorpus(path) {
  return Deno.readTextFileSync(path).trim().split("\n").map((line) => JSON.parse(line))
    .map((entry) => ({ ...entry, command: fillSecrets(entry.command) }));
}

/** Every labelled command in fixtures/guard. */
export const CORPUS = [...Deno.readDirSync(fixture("guard"))].map(({ name }) => name)
  .filter((name) => name.endsWith(".jsonl")).sort().flatMap((name) => readCorpus(fixture("guard", name)));
