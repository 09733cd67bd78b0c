import { assertEquals } from "@std/assert";
import { Conversation } from "../support/conversation.ts";
import { labTest } from "../support/lab.ts";
import { output } from "../support/threads.ts";
import { IMPORTER } from "../support/work.ts";

const LINES = Array.from({ length: 20 }, (_, number) => `line ${number}\n`).join("");

/** Each runs on the default branch, and says whether all of the work is there afterwards. */
const WAYS = {
  "a squash merge": [true, (git) => git("merge", "--squash", "feature/x") + git("commit", "-qm", "Squash")],
  "a rebase merge": [true, (git) => git("cherry-pick", "main..feature/x")],
  "the same change made earlier": [false, (git, lab) => {
    lab.env.GIT_COMMITTER_DATE = "2020-01-01T00:00:00Z";
    git("cherry-pick", "main..feature/x");
  }],
  "a part of the commits": [false, (git) => git("cherry-pick", "feature/x")],
  "a squash with other indentation": [false, (git, lab) => {
    git("merge", "--squash", "feature/x");
    lab.write("project/shared.txt", lab.read("project/shared.txt").replace("resume", "  resume"));
    git("commit", "-qam", "Squash");
  }],
  "a squash with another binary file": [false, (git, lab) => {
    git("merge", "--squash", "feature/x");
    lab.write("project/state.bin", "\0two");
    git("commit", "-qam", "Squash");
  }],
};

for (const [way, [isDone, merge]] of Object.entries(WAYS)) {
  labTest(`${way} ${isDone ? "closes the work" : "leaves the work open"}`, async (lab) => {
    const git = (...args) => lab.git(lab.project, ...args);
    const commit = (path, text) => {
      lab.write(`project/${path}`, text);
      git("add", ".");
      git("commit", "-qm", "Change");
    };
    commit("shared.txt", LINES);
    git("branch", "main");
    await lab.install("claude-code");
    const talk = new Conversation(lab, "claude-code");
    await talk.user(IMPORTER.goal);
    talk.edited(IMPORTER.file);
    commit("shared.txt", `${LINES}resume\n`);
    commit("state.bin", "\0one");
    await talk.say("Committed.");
    git("checkout", "-q", "main");
    commit("shared.txt", `someone else's\n${LINES}`);
    merge(git, lab);
    git("branch", "-qD", "feature/x");

    const program = lab.write("program", `#!/bin/sh\necho > "${lab.path("ran")}"\n`);
    if (Deno.build.os !== "windows") Deno.chmodSync(program, 0o755);
    lab.write("project/.gitattributes", "* diff=own\n");
    for (const key of ["diff.external", "diff.own.command", "diff.own.textconv"]) git("config", key, program);
    const [{ state }] = JSON.parse(await output(lab, ["status", "--json"])).worktrees;
    assertEquals([state, lab.exists("ran")], [isDone ? "done" : "open", false]);
  });
}
