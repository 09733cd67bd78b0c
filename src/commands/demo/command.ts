import type { Command } from "../../cli/command.ts";
import { print } from "../../cli/output.ts";
import type { Entry } from "../../core/entry.ts";
import { makeTemporaryFolder, remove } from "../../platform/files.ts";
import { selfCommand } from "../../platform/process.ts";
import { clip } from "../../platform/text.ts";
import { Sandbox } from "./sandbox.ts";
import { STORY, STORY_BRANCH, STORY_QUESTION, STORY_RULES, STORY_SESSION } from "./story.ts";

export const command: Command = {
  summary: "Watch a conversation survive a compaction, move to another agent and be found again",
  examples: [["rouse demo", "Plays a made-up transcript through the real hooks; your own files are not touched"]],

  async run() {
    const home = makeTemporaryFolder("rouse-demo-");
    try {
      await play(new Sandbox(home, selfCommand()));
    } finally {
      remove(home);
    }
  },
};

async function play(sandbox: Sandbox): Promise<void> {
  const cwd = sandbox.addRepository("shop", STORY_BRANCH, STORY_RULES);
  const chat = await sandbox.converse(STORY_SESSION, cwd, STORY_BRANCH, STORY);
  print(`1. A conversation with Claude Code:\n\n${STORY.map(describe).join("\n")}\n`);

  const compacted = await sandbox.start("claude-code", chat, "compact");
  print('2. The host compacts it, and its summary says only: "Work is under way."');
  print(`   The model's next request holds:\n\n${quoted(compacted.context)}\n`);

  const moved = await sandbox.start("codex", { session_id: "next", cwd }, "startup");
  const gist = moved.context.split("\n").filter((line) =>
    /^(?:\[Rouse\] Earlier|Goal:|Still failing:|Last reply:)/.test(line)
  );
  print(
    `3. You open Codex in the same folder.${moved.notice ? ` You see:\n\n${quoted(moved.notice)}\n\n  ` : ""}` +
      ` Its model gets the same thread (shortened here):\n\n${quoted(gist.join("\n"))}\n`,
  );

  const hits = await sandbox.rouse(["search", STORY_QUESTION], cwd);
  print(`4. Later you ask: rouse search ${STORY_QUESTION}\n\n${quoted(hits)}\n`);
  print("To have this in your own repository, run rouse install there.");
}

function quoted(text: string): string {
  return text.replace(/^/gm, "   │ ");
}

function describe(entry: Entry): string {
  if (entry.kind === "edit") return `           edits ${entry.paths.join(", ")}`;
  if (entry.kind === "command") return `           runs ${entry.command}${entry.exitCode ? " (fails)" : ""}`;
  return "text" in entry ? `   ${entry.kind === "prompt" ? "user: " : "agent:"}  ${clip(entry.text, 100)}` : "";
}
