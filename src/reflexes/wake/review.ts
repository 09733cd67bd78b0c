import { type Finding, type ReviewModule, warning } from "../../core/finding.ts";
import { exists } from "../../platform/files.ts";
import { isAbsolute } from "../../platform/path.ts";
import { findOnPath } from "../../platform/process.ts";
import { expandHome, tildePath } from "../../platform/system.ts";
import { plural } from "../../platform/text.ts";
import { type CheckList, loadChecks, type PreflightCheck } from "./checks.ts";
import { planTiers, type TierPlan } from "./plan.ts";
import { commandLineOf, DEADLINE_SECONDS } from "./preflight.ts";
import { ROLES } from "./sources.ts";
import { type TierFile, tierSections } from "./tiers.ts";
import { wakesOnStart } from "./woken.ts";

export const review: ReviewModule["review"] = async (installation) => {
  const tiers = await planTiers(installation.home);
  return [
    ...tierFindings(tiers),
    ...checkFindings(await loadChecks(installation.home)),
  ];
};

export const sections: ReviewModule["sections"] = async ({ home, config, projects }, moment) => {
  const tiers = await planTiers(home);
  return [undefined, ...projects].filter((project) => moment === "compacted" || wakesOnStart({ config, project }))
    .map((project) => tierSections(tiers.read(project)));
};

function tierFindings({ registry, sources, read }: TierPlan): Finding[] {
  const files = read(undefined);
  const there = files.filter(({ state }) => state !== "not found" && state !== "unreadable");
  const handoffs = there.filter(({ role }) => role === "wip").length;
  const listed = [
    ...there.filter(({ role }) => role !== "wip").map(describeFile),
    ...(handoffs ? [`Tier 3: ${plural(handoffs, "per-WIP handoff")}`] : []),
  ];
  const source = registry.path ? `, as ${tildePath(registry.path)} says` : "";
  // A workspace's handoff and manifest are optional.
  const isAbsent = ({ state, role }: TierFile) => state === "not found" && role !== "handoff" && role !== "manifest";
  const root = registry.paths.workspace_root;
  const missing = [...files.filter(isAbsent).map(({ path }) => path), ...sources.missingFolders];
  const cure = `Create it, or correct ${tildePath(registry.path ?? "CODI_CONSTITUTION_PATH")}.`;
  return [
    ...(listed.length ? [info([`"waky waky" will load${source}:`, ...listed].join("\n  "))] : []),
    ...[...registry.problems, ...sources.problems].map((problem) => warning(`${problem}.`, "The rest still loads.")),
    ...(root && !exists(root) ? [root] : missing).map((path) =>
      warning(`${tildePath(path)} is not there to load.`, cure)
    ),
    ...files.filter(({ state }) => state === "unreadable")
      .map(({ path, reason }) => warning(`${tildePath(path)} cannot be loaded: ${reason}.`, cure)),
  ];
}

function describeFile({ role, path, state, reason }: TierFile): string {
  return `Tier ${ROLES[role].tier}: ${tildePath(path)}${state === "out of scope" ? ` (only in scope ${reason})` : ""}`;
}

function checkFindings({ path = "", checks, problems }: CheckList): Finding[] {
  const listed = checks.map((check) => `${check.name}${check.required ? " (required)" : ""}: ${commandLineOf(check)}`);
  const seconds = checks.reduce((sum, { timeoutSeconds }) => sum + timeoutSeconds, 0);
  const cure = `Correct ${tildePath(path)}.`;
  const tooSlow = `The checks' timeouts add up to ${seconds} s, but together they get only ${DEADLINE_SECONDS} s.`;
  return [
    ...(listed.length ? [info([`Each wake will run the checks in ${tildePath(path)}:`, ...listed].join("\n  "))] : []),
    ...problems.map((problem) => warning(`${problem}.`, "The rest still loads.")),
    ...checks.filter((check) => check.malformed || isMissing(check)).map((check): Finding => ({
      level: check.required ? "fault" : "warning",
      message: `The check "${check.name}" cannot run${check.required ? ", so every wake will end in a hold" : ""}: ${
        check.malformed ? "its entry is malformed" : `${check.command} is not found`
      }.`,
      cure,
    })),
    ...(seconds > DEADLINE_SECONDS ? [warning(tooSlow, cure)] : []),
  ];
}

// A relative path depends on where the wake happens, so it cannot be judged here.
function isMissing({ command }: PreflightCheck): boolean {
  const program = expandHome(command);
  if (isAbsolute(program)) return !exists(program);
  return !/[\\/]/.test(program) && !findOnPath(program.replace(/\.exe$/i, "")) && !findOnPath(program);
}

function info(message: string): Finding {
  return { level: "info", message };
}
