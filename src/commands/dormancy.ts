import type { Command } from "../cli/command.ts";
import { UsageError } from "../platform/errors.ts";
import { print } from "../cli/output.ts";
import { confine } from "../platform/confine.ts";
import { factsOf, linkTarget, listFolder } from "../platform/files.ts";
import { join } from "../platform/path.ts";
import { now, WORKING_DIRECTORY } from "../platform/system.ts";
import { dormancyLine, dormancyOf } from "../history/dormancy.ts";
import { conversationWithId, existingPath, NoSuchSession } from "../history/search/find.ts";
import { threadFile } from "../history/thread.ts";
import { walk } from "../platform/walk.ts";
import type { Home } from "../state/home.ts";

export const command: Command = {
  summary: "Score how cold a session, transcript or folder is, as one line of JSON",
  operands: "PATH|ID",
  details: "The score is the age in days over 21, plus 0.30 if foreign, and at most 1. A folder is as old as its " +
    "newest file.",
  flags: {
    foreign: { about: "The reader is not the author" },
    now: { value: "EPOCH", about: "The present, in seconds since 1970" },
    json: { about: "Changes nothing: the output is always JSON" },
  },
  examples: [["rouse dormancy 3f9c1a7e --foreign", "Score, band and the depth to re-enter at"]],

  async run(input) {
    const [target, ...rest] = input.words;
    if (!target || rest.length > 0) {
      throw new UsageError("Give one path or session id, as in: rouse dormancy transcript.jsonl");
    }
    const present = presentOf(input.value("now"));
    const path = existingPath(WORKING_DIRECTORY, target) ?? await fileWithId(input.home, target);
    confine({ read: [path] });

    const facts = factsOf(path);
    if (!facts) throw new UsageError(`There is no file or folder ${target}.`);
    const modified = (facts.kind === "folder" ? newestFileIn(path) : undefined) ?? facts.modified;
    print(dormancyLine(dormancyOf(present - modified, input.has("foreign"))));
  },
};

async function fileWithId(home: Home, id: string): Promise<string> {
  const { conversation, transcript } = await conversationWithId(home, id).catch((error) => {
    const neither = `There is no file, folder or session ${id}. rouse sessions --all lists the ids.`;
    throw error instanceof NoSuchSession ? new UsageError(neither) : error;
  });
  return transcript && factsOf(transcript) ? transcript : threadFile(home, conversation);
}

function presentOf(epoch: string | undefined): number {
  if (epoch === undefined) return now();
  if (/^\d{1,11}(?:\.\d{1,9})?$/.test(epoch)) return Math.round(Number(epoch) * 1000);
  throw new UsageError(`--now cannot be "${epoch}": give seconds since 1970, as from date +%s.`);
}

// Links are not followed: they may loop, or lead out of the folder.
function newestFileIn(folder: string): number | undefined {
  const list = (each: string) => listFolder(each).map((name) => join(each, name)).filter((path) => !linkTarget(path));
  let newest: number | undefined;
  for (const { facts } of walk(folder, { list })) {
    if (facts.kind !== "folder") newest = Math.max(newest ?? facts.modified, facts.modified);
  }
  return newest;
}
