import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { Conversation, installedEntries } from "../../support/conversation.ts";
import { labTest } from "../../support/lab.ts";
import { assertLacks, checks, GATE, workspace } from "../../support/waking.ts";

const tierEntries = (lab) =>
  ["startup", "compact"].map((source) =>
    installedEntries(lab, "claude-code", "SessionStart", source).filter(({ command }) =>
      command.includes("--part tiers")
    ).length
  );

labTest("init's starters do nothing until they are filled in, and then work", async (lab) => {
  assertStringIncludes((await lab.rouse(["init"])).stdout, "Run rouse install in a project");
  await lab.install("codex");
  const talk = new Conversation(lab, "codex");
  assertLacks((await talk.start()).context, "Source:");
  await talk.say("A reply that no voice log should hold.");
  assertLacks(Object.values(lab.files(".rouse/state/logs")).join(), "no voice log");

  lab.write(".rouse/soul/core.md", `${lab.read(".rouse/soul/core.md")}Be direct.\n`);
  assertMatch((await talk.start()).context, /core\.md\nBe direct\./);
  lab.write(".rouse/context.json", lab.read(".rouse/context.json").replaceAll('  // "', '  "'));
  lab.write("notes/principles.md", "Test first.");
  const { stdout } = await lab.rouse(["wake"]);
  assertStringIncludes(stdout, "Constitution: loaded");
  assertLacks(stdout, "WARN");
});

labTest("init overwrites nothing, and hides no file of Lararium or Co-Dialectic", async (lab) => {
  lab.write(".rouse/now.md", "Mine.");
  lab.write(".assistant/soul/core.md", "Theirs.");
  lab.write(".codialectic/context.json", "{}");
  const { code, stdout } = await lab.rouse(["init"]);
  assertEquals([code, Object.keys(lab.files(".rouse")).sort(), lab.read(".rouse/now.md")], [
    0,
    [".gitignore", "now.md"],
    "Mine.",
  ]);
  assertMatch(stdout, /Kept +~\/\.assistant\/soul\/core\.md.*\nKept +~\/\.rouse\/now\.md.*\nKept +~\/\.codialectic/);
});

labTest("tiers get entries of their own only where they are large, and only after a compaction", async (lab) => {
  await lab.rouse(["init"]);
  await lab.install("claude-code");
  assertEquals(tierEntries(lab), [0, 0]);

  workspace(lab);
  lab.write("notes/constitution.md", "A line of the constitution.\n".repeat(3_000));
  await lab.install("claude-code");
  assertEquals(tierEntries(lab), [0, 9]);
});

labTest("install lists the files and checks that it will pick up, warns of faults, and runs no check", async (lab) => {
  workspace(lab, { brand_path: "~/gone.md" }, ".codialectic/context.json");
  lab.write(".assistant/soul/core.md", "Theirs.");
  checks(lab, GATE, { name: "lost", command: "no-such-program", required: true });
  const { stdout, stderr } = await lab.install("codex");
  for (
    const part of ["~/.assistant/soul/core.md", "Tier 1: ~/notes/identity.md", "2 per-WIP", "gate (required): sh -c"]
  ) {
    assertStringIncludes(stdout, part);
  }
  assertMatch(stderr, /~\/gone\.md is not there to load[^]*"lost" cannot run, so every wake will end in a hold/);
  assert(!lab.exists("runs"));
});
