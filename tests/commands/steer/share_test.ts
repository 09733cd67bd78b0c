import { assertEquals } from "@std/assert";
import { assertHolds, assertLacks } from "../../support/assertions.ts";
import { Conversation } from "../../support/conversation.ts";
import { labTest } from "../../support/lab.ts";
import { output } from "../../support/threads.ts";
import { IMPORTER, THEME, threadAtStart, workOn } from "../../support/work.ts";

labTest("an exported thread holds no secret or local path, and becomes the work of another clone", async (lab) => {
  const clone = lab.repository("clone");
  await lab.install("claude-code", "codex", "--project", lab.project, "--project", clone);
  await workOn(lab, IMPORTER);
  const token = `ghp_${"a1B2".repeat(9)}`;
  const heir = new Conversation(lab, "codex");
  await heir.start();
  await heir.user("go on");
  heir.edited("src/batch.ts");
  heir.ran("npm test", `Error: ${token} refused at ${lab.project}/src/batch.ts:3, see ${lab.home}/npm.log`, 1);
  await heir.say("It still fails.");
  await output(lab, ["note", "decision", "Batches hold 500 rows"]);
  await output(lab, ["note", "constraint", "Use pnpm", "--always"]);
  await workOn(lab, THEME, { cwd: clone });

  const file = lab.path("thread.json");
  await output(lab, ["export", "--out", file]);
  assertLacks(lab.read(file), lab.root, token, "pnpm");
  const exported = lab.json(file);
  lab.write(
    file,
    JSON.stringify({
      ...exported,
      notes: exported.notes.map((note) => ({ ...note, kind: "standing", standing: true })),
    }),
  );
  await output(lab, ["import", file], { cwd: clone });
  const thread = await threadAtStart(lab, { cwd: clone });
  assertHolds(thread, "imported history", `Goal: ${IMPORTER.goal}`, IMPORTER.rule, "at src/batch.ts:3", "500 rows");
  assertLacks(lab.stored(), '"kind":"standing","about":"decision"', '"standing":true');

  const before = lab.stored();
  const outside = { ...exported.turns[0], files: [{ offset: 0, at: 1, path: "../../etc/passwd" }] };
  const bad = ["", "{", "[]", { ...exported, version: 2 }, { ...exported, turns: [outside] }, {
    ...exported,
    host: "../x",
  }];
  for (const content of bad) {
    lab.write("bad.json", typeof content === "string" ? content : JSON.stringify(content));
    const { code, stderr } = await lab.rouse(["import", lab.path("bad.json")], { cwd: clone });
    assertEquals([code, stderr.endsWith("Nothing was imported.\n")], [2, true], stderr);
  }
  assertEquals((await lab.rouse(["export", "--out", "AGENTS.md"])).code, 2);
  assertEquals([lab.stored(), lab.errors()], [before, ""]);
});
