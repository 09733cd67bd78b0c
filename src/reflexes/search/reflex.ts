import type { Reflex } from "../../core/reflex.ts";
import { startJob } from "../../state/jobs.ts";
import { save } from "../../state/store.ts";
import { startedFile } from "./due.ts";

export const react: Reflex = (_, { home, project, afterAnswer }) => ({
  access: { run: true },
  run() {
    afterAnswer.push(() => {
      save(startedFile(home), {});
      startJob(home, "index", project!.worktree);
    });
    return undefined;
  },
});
