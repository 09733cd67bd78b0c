import { type Command, UsageError } from "../cli/command.ts";
import { swallow } from "../state/swallow.ts";
import { loadConfig } from "../state/config.ts";
import { JOBS } from "../state/jobs.ts";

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
      const { job } = await JOBS[name as keyof typeof JOBS]();
      await job(args, home, (await loadConfig(home)).config);
    });
  },
};
