import type { Command } from "../../cli/command.ts";
import { print } from "../../cli/output.ts";
import { updateFixes } from "../../history/search/fixes_table.ts";
import { tildePath } from "../../platform/system.ts";
import { messageOf, plural } from "../../platform/text.ts";
import { inArchive } from "./context.ts";

export const command: Command = {
  summary: "Bring the search index of every registered project up to date",
  details: "A search does this by itself, and so does the worker after a reply. This also checks for damage.",
  examples: [["rouse index", "Read all transcripts now, so that the first search is quick"]],

  async run({ home }) {
    const archive = await inArchive(home, { all: true, checks: "everything" }, (archive, config) => {
      updateFixes(archive, config);
      return archive;
    });
    if (archive.writeError) {
      throw new Error(`The index cannot be written to ${tildePath(home.state)}: ${messageOf(archive.writeError)}`);
    }
    const counts = archive.indexes.map((index) => archive.documentsOf(index).length).filter(Boolean);
    const total = plural(counts.reduce((sum, count) => sum + count, 0), "conversation");
    print(`${total} in ${plural(counts.length, "project")} can be searched; ${archive.read} read just now.`);
  },
};
