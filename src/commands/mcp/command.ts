import type { Command } from "../../cli/command.ts";
import { absolutePath } from "../../cli/paths.ts";
import { UsageError } from "../../platform/errors.ts";
import { warn } from "../../cli/output.ts";
import { factsOf } from "../../platform/files.ts";
import { isTerminal } from "../../platform/stdio.ts";

export const command: Command = {
  summary: "Serve the rules, the thread and the briefing over MCP; hosts run this",
  details: "It speaks on standard input and output, opens no port, and ends when its input does.\n" +
    "rouse install registers it with the hosts that need it, and rouse install --mcp with the others.",
  flags: { project: { value: "DIR", about: "The project to answer for, registered or not" } },
  examples: [
    ["rouse mcp", "For the project that it is started in, or that the client has open"],
    ["rouse mcp --project ~/code/shop", "For a host that starts its servers somewhere else"],
  ],

  async run({ home, value, has }) {
    const folder = absolutePath(value("project") ?? ".");
    if (factsOf(folder)?.kind !== "folder") throw new UsageError(`--project ${folder}: there is no such folder.`);
    if (isTerminal("stdin")) warn("rouse: waiting for an MCP client on standard input. Ctrl-D ends this.");
    // The help and the completions load every command, and none of them needs the SDK.
    await (await import("./server.ts")).serve({ home, folder, registersFolder: has("project") });
  },
};
