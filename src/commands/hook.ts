import type { Command } from "../cli/command.ts";
import { HOST_NAMES } from "../hosts/setups.ts";

// bin/rouse.ts starts the hook path directly; this row gives it help and completions.
export const command: Command = {
  summary: "Answer one hook call; hosts run this, with the payload on standard input",
  operands: "[HOST]",
  operandChoices: HOST_NAMES,
  details: "Prints one document or nothing, and always exits 0. Errors go to the log that rouse doctor shows.",
  flags: {
    event: { value: "NAME", about: "The host's name for the event, where the payload lacks it" },
    project: {
      value: "DIR",
      about: "Register this folder for this call; . is the repository that the host started in",
    },
    team: { about: "Marks an entry that install --team wrote into a repository" },
    plugin: { about: "Marks an entry of the Claude Code or Codex plugin" },
    part: { value: "NAME", about: "This entry's share of the output, as written by install" },
    layout: { value: "PARTS", about: "All the entries of this event, as written by install" },
  },
  examples: [[
    `echo '{"hook_event_name":"SessionStart","source":"compact"}' | rouse hook --project .`,
    "What a compaction in this folder would bring back",
  ]],
  run() {
    throw new Error("The hook path is started by bin/rouse.ts");
  },
};
