import type { Command } from "../cli/command.ts";
import { print } from "../cli/output.ts";
import { STORY, STORY_BRANCH, STORY_RULES } from "./doctor/story.ts";
import { compactionPayloads, sampleTranscript } from "../hosts/claude-code/sample.ts";
import { makeTemporaryFolder, remove, writeAtomically } from "../platform/files.ts";
import { asObject, asText, parseObject } from "../platform/json.ts";
import { join } from "../platform/path.ts";
import { run, selfCommand } from "../platform/process.ts";
import { now } from "../platform/system.ts";
import { clip } from "../platform/text.ts";
import type { Entry } from "../core/entry.ts";

export const command: Command = {
  summary: "Watch a conversation survive a compaction, in a throw-away home",
  examples: [["rouse demo", "Plays a made-up transcript through the real hook; your own files are not touched"]],

  async run() {
    const home = makeTemporaryFolder("rouse-demo-");
    try {
      print(`1. A conversation:\n\n${STORY.map(describe).join("\n")}\n`);
      print('2. The host compacts it, and its summary says only: "Work is under way."\n');
      const { context, notice } = await compact(home);
      print(`3. The user sees: ${notice}\n   The model's next request holds:\n\n${context.replace(/^/gm, "   │ ")}\n`);
      print("To have this in your own repository, run rouse install there.");
    } finally {
      remove(home);
    }
  },
};

async function compact(home: string): Promise<{ context: string; notice?: string }> {
  const cwd = join(home, "shop");
  const transcript = join(home, "demo.jsonl");
  writeAtomically(join(cwd, "AGENTS.md"), STORY_RULES);
  writeAtomically(join(cwd, ".git", "HEAD"), `ref: refs/heads/${STORY_BRANCH}\n`);
  for (const entry of STORY) if (entry.kind === "edit") writeAtomically(join(cwd, entry.paths[0]!), "");
  writeAtomically(transcript, sampleTranscript(STORY, { session: "demo", cwd, branch: STORY_BRANCH, at: now() }));

  let output = "";
  for (const payload of compactionPayloads("demo", cwd, transcript)) {
    const options = {
      input: JSON.stringify(payload),
      clearEnv: true,
      env: { HOME: home, USERPROFILE: home },
      timeoutMs: 20_000,
    };
    output = (await run([...selfCommand(), "hook", "--project", cwd], options)).stdout;
  }
  const answer = parseObject(output);
  const context = asText(asObject(answer?.hookSpecificOutput).additionalContext);
  if (!context) throw new Error("The hook brought nothing back. This is a fault in Rouse; please report it.");
  return { context, notice: asText(answer?.systemMessage) };
}

function describe(entry: Entry): string {
  if (entry.kind === "edit") return `           edits ${entry.paths.join(", ")}`;
  if (entry.kind === "command") return `           runs ${entry.command}${entry.exitCode ? " (fails)" : ""}`;
  return "text" in entry ? `   ${entry.kind === "prompt" ? "user: " : "agent:"}  ${clip(entry.text, 100)}` : "";
}
