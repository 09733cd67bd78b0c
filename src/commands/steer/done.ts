import { type Command, JSON_FLAG } from "../../cli/command.ts";
import { openProject } from "../../cli/context.ts";
import { print, printJson } from "../../cli/output.ts";
import { pendingHandoffs } from "../../history/handoffs.ts";
import { plural } from "../../platform/text.ts";
import { confineCommand } from "../../state/home.ts";
import { ownCard } from "../agent_shell.ts";
import { instructionOf, storeOrPrint } from "../store_or_print.ts";
import { configWithThread, currentWork } from "./work.ts";
import { closeWork } from "../../history/carry_on.ts";
import { filesOf } from "../../history/read.ts";
import { syncThread } from "../../history/sync.ts";
import { now } from "../../platform/system.ts";

export const command: Command = {
  summary: "Close the current work, so that the next conversation starts clean",
  details: "Nothing is erased: rouse resume reopens it, and so does more work in the same conversation.\n" +
    "Work is also done once its commits have reached the default branch from another.",
  flags: { json: JSON_FLAG },
  examples: [["rouse done", "The next start gets one line about it"]],
  async run(input) {
    const { home, has } = input;
    const config = await configWithThread(home);
    const project = await openProject(home, config);
    const work = currentWork(home, project);
    confineCommand(home, { read: await filesOf(work), run: true });
    const thread = await syncThread(home, work);
    const saved = storeOrPrint(
      input,
      config,
      instructionOf("done", ""),
      () => closeWork(home, thread, now(), ownCard([work]) !== undefined),
    );
    if (has("json")) return printJson({ session: work.session, goal: work.goal ?? null, saved });
    if (!saved) return;
    print(`Done: ${work.goal ?? "the work here"}\nTo reopen it: rouse resume ${work.session}`);
    const { length } = pendingHandoffs(home, project);
    if (length > 0) print(`Still pending: ${plural(length, "handoff")}. See rouse handoff --list, or --clear.`);
  },
};
