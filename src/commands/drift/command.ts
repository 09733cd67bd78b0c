import { findSoulCore } from "../../state/soul.ts";
import { type Command, JSON_FLAG } from "../../cli/command.ts";
import { UsageError } from "../../platform/errors.ts";
import { requireConfig } from "../../cli/context.ts";
import { print, printJson, warn } from "../../cli/output.ts";
import { tildePath } from "../../platform/system.ts";
import { messageOf, oneLine } from "../../platform/text.ts";
import { confineCommand, type Home } from "../../state/home.ts";
import { assess } from "../../reflexes/voice/assess.ts";
import { BASELINE_SIZE, keepBaseline, SMALLEST_BASELINE } from "../../reflexes/voice/baseline.ts";
import { type LoggedReply, readCore, repliesUnder, type SoulCore } from "../../reflexes/voice/log.ts";
import { dropNotice } from "../../reflexes/voice/notice.ts";
import { BLIND_SPOTS, renderReport } from "./render.ts";

export const command: Command = {
  summary: "Score recent replies against the soul core",
  details: "It looks for what the core says never to write, and for a style that has left that of the earliest\n" +
    "replies; or it asks drift.command, if that is set. Exit code 1 means drift, or that the command failed.",
  flags: {
    "built-in": { about: "Use the built-in score, even if drift.command is set" },
    "accept": { about: "Take the style of the latest replies as the baseline from now on" },
    "json": JSON_FLAG,
  },
  examples: [
    ["rouse drift", "The verdict, the trend and the replies responsible"],
    ["rouse drift --accept", "The style has changed, and you like it"],
  ],

  async run({ home, has }) {
    const config = await requireConfig(home);
    const corePath = findSoulCore(home);
    if (!corePath) throw new UsageError("There is no soul core to score against. rouse init writes a starter.");
    const judge = has("built-in") || has("accept") ? undefined : config.drift.command;
    confineCommand(home, { read: [corePath], run: judge !== undefined });
    if (config.reflexes.voice === false) warn("rouse: the voice reflex is switched off, so no new reply is logged.");

    const core = readCore(corePath);
    if (!core.text) throw new UsageError(`${tildePath(corePath)} says nothing yet. Write the voice into it first.`);
    const replies = repliesUnder(home, core);
    if (has("accept")) return accept(home, core, replies, has("json"));
    let judgeFailed = false;
    const report = await assess(home, core, replies, judge, (error) => {
      judgeFailed = true;
      warn(`rouse: ${messageOf(error)}. The built-in score stands in.`);
    });
    if (has("json")) {
      printJson({
        core: corePath,
        ...report,
        blindSpots: report.scorer === "built-in" ? oneLine(BLIND_SPOTS) : undefined,
      });
    } else print(renderReport(report, tildePath(corePath)));
    return report.verdict === "drifting" || judgeFailed ? 1 : 0;
  },
};

function accept(home: Home, core: SoulCore, replies: LoggedReply[], asJson: boolean): void {
  const baseline = keepBaseline(home, core, replies.slice(-BASELINE_SIZE));
  if (!baseline) {
    throw new Error(`A baseline takes ${SMALLEST_BASELINE} replies in prose under this core. Try again later.`);
  }
  dropNotice(home);
  if (asJson) printJson({ baseline: baseline.replies });
  else print(`The last ${baseline.replies} replies are now the baseline for style. What the core bans stays banned.`);
}
