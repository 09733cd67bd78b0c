import { type Command, JSON_FLAG } from "../../cli/command.ts";
import { print, printJson, warn } from "../../cli/output.ts";
import { changesOf } from "../../history/search/why.ts";
import { UsageError } from "../../platform/errors.ts";
import { inArchive, limitOf, terminalStyle, wantedFile } from "./context.ts";
import { changeJson, changesText } from "./views.ts";

const CHANGES = 10;

export const command: Command = {
  summary: "List the tasks that changed a file, with the request and the agent's reason",
  operands: "FILE",
  flags: { limit: { value: "N", about: `The most tasks to show (default: ${CHANGES})` }, json: JSON_FLAG },
  examples: [["rouse why src/worker.ts", "Who asked for what, newest first"]],

  async run(input) {
    const [file, other] = input.words;
    if (!file || other) throw new UsageError("Name one file, as in: rouse why src/worker.ts");
    const limit = limitOf(input, CHANGES);
    const { changes, hasMore } = await inArchive(
      input.home,
      {},
      (archive) => changesOf(archive, wantedFile(archive.workspace, file), limit),
    );
    if (input.has("json")) printJson({ changes: changes.map(changeJson), more: hasMore });
    else if (changes.length > 0) {
      print(changesText(changes, terminalStyle(input)) + (hasMore ? "\n\nRaise --limit for older ones." : ""));
    }
    if (changes.length > 0) return 0;
    warn(`rouse: No conversation of this project edited ${file}. A change made by a shell command may not show.`);
    return 2;
  },
};
