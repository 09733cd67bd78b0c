import { type Command, JSON_FLAG } from "../../cli/command.ts";
import { printJson, warn } from "../../cli/output.ts";
import { search } from "../../history/search/hits.ts";
import { HOST_NAMES } from "../../hosts/setups.ts";
import { UsageError } from "../../platform/errors.ts";
import { writeOut } from "../../platform/stdio.ts";
import { clip, oneLine } from "../../platform/text.ts";
import { inArchive, limitOf, sinceOf, terminalStyle, wantedFile } from "./context.ts";
import { hitJson, hitsText } from "./views.ts";

const HITS = 5;

export const command: Command = {
  summary: "Search what was said and done in past conversations, across agents",
  operands: "WORDS...",
  details: 'Takes a loose sentence, error text, parts of a name, a date or a "quoted phrase".\n' +
    "Put -- before words that start with a dash. Exits with 2 when nothing fits.",
  flags: {
    all: { about: "Every registered project" },
    since: { value: "WHEN", about: "Only conversations active since then: 3d, 2 weeks, yesterday, 2026-03-09" },
    host: { value: "NAME", choices: HOST_NAMES, about: "Only this agent's conversations" },
    file: { value: "PATH", about: "Only conversations that edited this file" },
    limit: { value: "N", about: `The most conversations to show (default: ${HITS})` },
    json: JSON_FLAG,
  },
  examples: [
    ["rouse search why did we drop redis", "The conversations that fit best, each with its passage"],
    ["rouse search --all --since 2w -- P1017", "An error, in any project"],
  ],

  async run(input) {
    const { home, has, value } = input;
    const text = input.words.join(" ");
    if (text.trim() === "") throw new UsageError("Say what to search for, as in: rouse search webhook retry");
    const request = { text, limit: limitOf(input, HITS), since: sinceOf(value("since")), host: value("host") };
    const result = await inArchive(home, { all: has("all") }, (archive) => {
      const file = has("file") ? wantedFile(archive.workspace, value("file")!) : undefined;
      return search(archive, { ...request, file });
    });
    if (has("json")) printJson({ hits: result.hits.map(hitJson), corrected: Object.fromEntries(result.corrections) });
    else if (result.hits.length > 0) writeOut(`${hitsText(result, terminalStyle(input))}\n`);
    if (result.hits.length > 0) return 0;
    const filters = ["since", "host", "file"].filter(has).map((flag) => `--${flag}`).join(" and ");
    const advice = filters ? `leave out ${filters}` : has("all") ? "fewer of them" : "--all for every project";
    warn(`rouse: Nothing fits "${clip(oneLine(text), 100)}". Try other words, or ${advice}.`);
    return 2;
  },
};
