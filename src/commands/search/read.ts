import { type Command, JSON_FLAG } from "../../cli/command.ts";
import { print, printJson } from "../../cli/output.ts";
import { readAround, READING_LENGTH } from "../../history/search/around.ts";
import { UsageError } from "../../platform/errors.ts";
import { inArchive, terminalStyle } from "./context.ts";
import { readingJson, readingText } from "./views.ts";

export const command: Command = {
  summary: "Read a past conversation around a hit",
  operands: "ID[:N]",
  details: `Shows about ${READING_LENGTH} characters around passage N. ID:N- reads on from it, and ID:-N up to it.`,
  flags: { all: { about: "Look in every registered project" }, json: JSON_FLAG },
  examples: [["rouse read 3f9a1c2e:41", "The turns around the place that a hit names"]],

  async run(input) {
    const [place, other] = input.words;
    if (!place || other) throw new UsageError("Name one place, as a hit of rouse search gives it: ID:N.");
    const reading = await inArchive(input.home, { all: input.has("all") }, (archive) => readAround(archive, place));
    if (input.has("json")) printJson(readingJson(reading));
    else print(readingText(reading, terminalStyle(input)));
  },
};
