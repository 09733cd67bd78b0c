import { personalPlaces } from "../state/personal.ts";
import type { Command } from "../cli/command.ts";
import { print } from "../cli/output.ts";
import { loadReceipt } from "../edit/receipt.ts";
import { isThere, writeAtomically } from "../platform/files.ts";
import { dirname } from "../platform/path.ts";
import { tildePath } from "../platform/system.ts";
import { confineCommand } from "../state/home.ts";
import { registryPlaces } from "../reflexes/wake/registry.ts";
import { NOW_STARTER, REGISTRY_STARTER, SOUL_STARTER } from "../reflexes/wake/starters.ts";

export const command: Command = {
  summary: "Write commented starter files: the soul core, now.md and context.json",
  details: "It overwrites nothing, and writes no file that would hide one which Rouse already reads from\n" +
    "Lararium or Co-Dialectic. A starter has no effect until you fill it in.",
  examples: [["rouse init", "Then edit the files that it names, and try rouse wake"]],

  run({ home }) {
    const { soul, now } = personalPlaces(home);
    const starters = [
      { places: soul, text: SOUL_STARTER, about: "who your assistant is" },
      { places: now, text: NOW_STARTER, about: "what matters to you now" },
      { places: registryPlaces(home), text: REGISTRY_STARTER, about: 'what "waky waky" loads' },
    ].map((starter) => ({ ...starter, own: starter.places[0]!, found: starter.places.find(isThere) }));
    const installStep = Object.keys(loadReceipt(home).hosts).length > 0
      ? []
      : ["Run rouse install in a project, to wire your agents."];
    confineCommand(home, { write: [home.root, ...starters.map(({ own }) => dirname(own))] });

    for (const { own, found, text, about } of starters) {
      if (!found) writeAtomically(own, text);
      print(`${found ? "Kept   " : "Created"} ${tildePath(found ?? own)}: ${about}`);
    }
    const steps = ["Fill in the files that you want.", "Run rouse wake to see what loads.", ...installStep];
    print(["\nNext:", ...steps.map((step, index) => `  ${index + 1}. ${step}`)].join("\n"));
  },
};
