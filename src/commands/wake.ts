import { type Command, JSON_FLAG } from "../cli/command.ts";
import { requireConfig } from "../cli/context.ts";
import { confineCommand } from "../state/home.ts";
import { print, printJson } from "../cli/output.ts";
import { WORKING_DIRECTORY } from "../platform/system.ts";
import { findProject } from "../state/project.ts";
import { ROLES } from "../reflexes/wake/sources.ts";
import { planWake, type Wake } from "../reflexes/wake/wake.ts";

export const command: Command = {
  summary: "Read the context tiers, run the pre-flight checks and print the status block",
  operands: "[NAME...]",
  details: 'What "waky waky" does in a conversation, without printing what any file holds.\n' +
    "It exits 1 when a required check fails.",
  flags: { json: JSON_FLAG },
  examples: [
    ["rouse wake", "Whether everything would load"],
    ['rouse wake "Jane Doe" acme', "The same, with the files on that person and that company"],
    ["rouse wake --json", "The path and state of each file, and the verdict of each check"],
  ],

  async run({ home, words, has }) {
    const config = await requireConfig(home);
    const plan = await planWake({ home, config, project: findProject(config, WORKING_DIRECTORY), names: words });
    confineCommand(home, plan.access);
    const wake = await plan.run();
    if (has("json")) printJson(asJson(wake));
    else print(wake.status);
    return wake.blocked ? 1 : 0;
  },
};

function asJson({ status, blocked, report }: Wake): object {
  return {
    blocked,
    status,
    registry: report.registry ?? null,
    files: report.files.map(({ role, path, state, reason }) => ({ tier: ROLES[role].tier, role, path, state, reason })),
    checks: report.checks.map(({ name, verdict, code, line }) => ({ name, verdict, code, line })),
    unmatched: report.unmatched,
    thread: report.thread ?? null,
    problems: report.problems,
  };
}
