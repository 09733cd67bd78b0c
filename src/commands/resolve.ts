import { type Command, JSON_FLAG } from "../cli/command.ts";
import { UsageError } from "../platform/errors.ts";
import { print, printJson } from "../cli/output.ts";
import { exists, realPath } from "../platform/files.ts";
import { resolve } from "../platform/path.ts";
import { WORKING_DIRECTORY } from "../platform/system.ts";
import { conversationWithId } from "../history/search/find.ts";
import { confineCommand, type Home } from "../state/home.ts";
import { transcriptFolders } from "../history/discover.ts";

export const command: Command = {
  summary: "Print the path of a session's transcript",
  operands: "ID|PATH",
  details: "A path that exists is printed unchanged. An id, or the start of one, is looked up in every host's folder.",
  flags: { json: JSON_FLAG },
  examples: [["rouse resolve 3f9c1a7e", "The one transcript whose id starts so; exit 2 for none or several"]],

  async run(input) {
    const [target, ...rest] = input.words;
    if (!target || rest.length > 0) throw new UsageError("Give one session id or path, as in: rouse resolve 3f9c1a7e");
    const path = exists(resolve(WORKING_DIRECTORY, target)) ? target : await transcriptWithId(input.home, target);
    if (input.has("json")) printJson({ path });
    else print(path);
  },
};

async function transcriptWithId(home: Home, id: string): Promise<string> {
  confineCommand(home, { read: await transcriptFolders() });
  const { session, transcript } = await conversationWithId(home, id);
  if (transcript && realPath(transcript)) return transcript;
  throw new UsageError(`No host has a transcript of ${session}. Its thread is kept: rouse reentry --session ${id}`);
}
