import type { Command } from "../cli/command.ts";

export const command: Command = {
  summary: "Not built yet",
  hidden: true,
  examples: [],
  run() {
    throw new Error("This command is not built yet");
  },
};
