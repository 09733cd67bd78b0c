import { type Command, JSON_FLAG } from "../../cli/command.ts";
import { openProject } from "../../cli/context.ts";
import { print, printJson } from "../../cli/output.ts";
import { UsageError } from "../../platform/errors.ts";
import { confineCommand } from "../../state/home.ts";
import { isInAgentsShell } from "../agent_shell.ts";
import { instructionOf, storeOrPrint } from "../store_or_print.ts";
import { configWithThread, currentWork, goalText, setGoal } from "./work.ts";

export const command: Command = {
  summary: "Set the goal of the current work, where Rouse has it wrong",
  operands: "[TEXT]",
  details: "It holds until you move on to another task. Without TEXT it prints the goal.",
  flags: { clear: { about: "Go back to the goal in the conversation's own words" }, json: JSON_FLAG },
  examples: [[
    'rouse goal "Ship the CSV export; the PDF can wait"',
    "The next start or compaction gives this as the goal",
  ]],
  async run(input) {
    const { home, words, has } = input;
    if (has("clear") && words.length > 0) throw new UsageError("Give only one of TEXT and --clear.");
    const text = words.length > 0 ? goalText(words.join(" ")) : "";
    const config = await configWithThread(home);
    const project = await openProject(home, config);
    confineCommand(home, { read: [project.checkout?.gitDir ?? project.worktree] });
    const work = currentWork(home, project);
    const saved = !(text || has("clear")) ||
      storeOrPrint(input, config, instructionOf("goal", text), () => setGoal(home, work, text, isInAgentsShell()));
    const goal = text || currentWork(home, project).goal;
    if (has("json")) printJson({ session: work.session, goal: goal ?? null, saved });
    else if (saved) print(goal ? `Goal: ${goal}` : "This work has no goal yet.");
  },
};
