import type { ConfiguredCommand } from "../../state/config_shape.ts";
import type { Home } from "../../state/home.ts";
import { baselineFor } from "./baseline.ts";
import { scoreBuiltIn } from "./builtin.ts";
import { scoreByJudge } from "./judge.ts";
import type { LoggedReply, SoulCore } from "./log.ts";
import { type DriftReport, FEWEST } from "./report.ts";

/** By the judge where there is one. If it fails, `onJudgeError` is told and the built-in score stands in. */
export async function assess(
  home: Home,
  core: SoulCore,
  replies: LoggedReply[],
  judge: ConfiguredCommand | undefined,
  onJudgeError: (error: unknown) => void,
): Promise<DriftReport> {
  // Record the baseline even with a judge: if that fails later, the earliest replies may be gone.
  const baseline = baselineFor(home, core, replies);
  if (judge && replies.length >= FEWEST) {
    try {
      return await scoreByJudge(judge, core, replies, home.root);
    } catch (error) {
      onJudgeError(error);
    }
  }
  return scoreBuiltIn(core, replies, baseline);
}
