import type { Command } from "../cli/command.ts";
import { confineCommand } from "../state/home.ts";
import { print } from "../cli/output.ts";
import { holdsIn, waiveHold } from "../reflexes/hold.ts";
import { listFolder, realPath } from "../platform/files.ts";
import { isWithin } from "../platform/path.ts";
import { tildePath, WORKING_DIRECTORY } from "../platform/system.ts";
import { Marks, marksFolder } from "../state/marks.ts";

export const command: Command = {
  summary: "Lift a hold, for that conversation and cause",
  details: "It lifts the holds of the project that you are in, or every hold if there is none here.\n" +
    'Sending "rouse unblock" as the whole prompt does the same for one conversation.',
  flags: { all: { about: "Lift the holds of every project" } },
  examples: [["rouse unblock", "Go on without the rules, or past a failed check"]],

  run({ home, has }) {
    const here = realPath(WORKING_DIRECTORY) ?? WORKING_DIRECTORY;
    confineCommand(home);
    const standing = listFolder(marksFolder(home)).flatMap((conversation) => {
      const marks = new Marks(home, conversation);
      return holdsIn(marks).map((hold) => ({ marks, hold }));
    });
    const local = standing.filter(({ hold }) => isWithin(hold.folder, here));
    const lifted = has("all") || local.length === 0 ? standing : local;
    for (const { marks, hold } of lifted) {
      waiveHold(marks, hold);
      print(`Lifted a hold in ${tildePath(hold.folder)}. Its cause remains: ${hold.message}`);
    }
    if (lifted.length === 0) print("No conversation is on hold.");
  },
};
