import type { Command } from "../cli/command.ts";
import { UsageError } from "../platform/errors.ts";
import { unlessForgottenMeanwhile } from "../history/write_back.ts";
import { swallow } from "../state/swallow.ts";
import { loadConfig } from "../state/config.ts";
import type { Job, JobName } from "../state/jobs.ts";
import { withTeamProjects } from "../hosts/team.ts";

const JOBS: Record<JobName, () => Promise<{ job: Job }>> = {
  fold: () => import("../history/fold_job.ts"),
  import: () => import("./share/import.ts"),
  prune: () => import("../history/prune_job.ts"),
  index: () => import("../history/search/index_job.ts"),
  heartbeat: () => import("../reflexes/briefing/heartbeat_job.ts"),
  drift: () => import("../reflexes/voice/drift_job.ts"),
};

export const command: Command = {
  summary: "Run one background job; hooks start this",
  operands: "JOB [ARGUMENT...]",
  hidden: true,
  examples: [["rouse worker prune", "Erase what is older than the retention setting"]],

  async run({ words: [name = "", ...args], home }) {
    if (!Object.hasOwn(JOBS, name)) {
      throw new UsageError(`There is no job "${name}". Use ${Object.keys(JOBS).join(", ")}.`);
    }
    await swallow(home, `worker ${name}`, async () => {
      const { job } = await JOBS[name as JobName]();
      const config = withTeamProjects((await loadConfig(home)).config, home);
      await unlessForgottenMeanwhile(home, () => job(args, home, config));
    });
  },
};
