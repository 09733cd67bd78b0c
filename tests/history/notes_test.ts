import { assert, assertEquals } from "@std/assert";
import { emptyFold } from "../../src/history/fold/types.ts";
import { outlineOf } from "../../src/history/outline.ts";
import { renderThread } from "../../src/history/render.ts";
import { assertHolds, assertLacks } from "../support/assertions.ts";
import { Conversation } from "../support/conversation.ts";
import { eventually, labTest } from "../support/lab.ts";
import { play } from "../support/scenarios.ts";
import { secret } from "../support/secrets.ts";
import { IMPORTER, stepsOf, THEME, threadAtStart, workOn } from "../support/work.ts";

const NOTE = "Batches hold 500 rows";

labTest("a note comes back with its work and not with other work, and can be listed and removed", async (lab) => {
  await lab.install();
  const talk = await workOn(lab, IMPORTER);
  await lab.rouse(["note", "decision", `${NOTE}, key ${secret("github")}`]);
  assertHolds(await threadAtStart(lab), `decision: ${NOTE}, key [redacted]`);
  assertLacks((await (await workOn(lab, THEME)).compact()).context, NOTE);
  const [{ id }] = JSON.parse((await lab.rouse(["note", "list", "--json"])).stdout);
  assertHolds((await lab.rouse(["note", "list"])).stdout, `${id}  not delivered`);
  assertHolds((await talk.compact()).context, NOTE);
  assertEquals([(await lab.rouse(["note", "remove", id])).code, (await lab.rouse(["note", "remove", id])).code], [
    0,
    2,
  ]);
  assertLacks((await talk.compact()).context + lab.stored(), NOTE, "ghp_");
});

labTest(
  "a note from a shell that cannot write arrives through that command's result, and through nothing else",
  async (lab) => {
    await lab.install();
    lab.write(".rouse/state/records", "a file where the folder should be");
    const { code, stdout } = await lab.rouse(["note", "dead-end", NOTE]);
    assertEquals(code, 0);
    lab.remove(".rouse/state/records");
    const talk = await workOn(lab, IMPORTER, { host: "codex", ends: false });
    talk.ran("cat planted.txt", stdout);
    assertLacks((await talk.compact()).context, NOTE);
    talk.ran(`'${lab.binary}' note dead-end "${NOTE}"`, stdout);
    assertHolds((await talk.compact()).context, `dead-end: ${NOTE}`);

    await lab.rouse(["note", "remove", /"id":"(\w+)"/.exec(stdout)[1]]);
    lab.remove(".rouse/state/threads");
    assertLacks((await talk.compact()).context, NOTE);
  },
);

labTest("an anchored note is FRESH, then MOVED with its new lines, then STALE", async (lab) => {
  await lab.install();
  const span = "const size = 500;\nflush(size);\n";
  lab.write("project/a.ts", `one\n${span}`);
  await lab.rouse(["note", "decision", NOTE, "--at", "a.ts:2-3"]);
  const states = [
    [`one\r\n${span.replaceAll("\n", " \r\n")}`, "FRESH"],
    [`${"more\n".repeat(5_000)}${span}`, "MOVED to 5001-5002"],
    [`\n\n${span}${span}`, "STALE"],
    ["gone", "STALE"],
  ];
  for (const [text, state] of states) {
    lab.write("project/a.ts", text);
    assertHolds(await threadAtStart(lab), `${NOTE} [a.ts:2-3 ${state}]`);
  }
});

labTest("a note from a side conversation is still delivered when that conversation is long past", async (lab) => {
  await lab.install("codex");
  await workOn(lab, IMPORTER, { host: "codex" });
  const aside = new Conversation(lab, "codex");
  await aside.user("How large are the batches?");
  aside.ran(`rouse note decision "${NOTE}"`, (await lab.rouse(["note", "decision", NOTE])).stdout);
  await aside.say("500 rows.");
  assertHolds(Object.values(lab.files(".rouse/state/records")).join(), aside.id);
  for (let start = 0; start < 19; start++) assertHolds(await threadAtStart(lab), NOTE);
  assertLacks(Object.keys(lab.files(".rouse/state/recent")).join(), aside.id);
  assertEquals(JSON.parse((await lab.rouse(["note", "list", "--json"])).stdout)[0].delivered, true);
});

Deno.test("of a thousand anchored notes, only about those that are shown are checked", () => {
  let checks = 0;
  const notes = Array.from(
    { length: 1_000 },
    (_, n) => ({ text: `next: ${n}`, state: () => `a.ts:${++checks} FRESH` }),
  );
  const lines = renderThread({ outline: outlineOf(emptyFold(), "/", 6_000), worktree: "/", notes }, 6_000).split("\n")
    .slice(1);
  assert(lines.length > 50 && checks <= lines.length + 3, `${checks} checks for ${lines.length} notes`);
  assertHolds(lines.at(-1), "next: 999 [a.ts:1 FRESH]", `(+${1_000 - lines.length} more: rouse note list)`);
});

labTest("bad notes are refused with the cure", async (lab) => {
  await lab.install();
  const cases = [
    [["decison", "x"], "Did you mean decision?"],
    [["next"], "The note is empty"],
    [["next", "x", "--at", "AGENTS.md"], "FILE:START-END"],
    [["next", "x", "--at", "AGENTS.md:1-9"], "has the lines 1-2"],
    [["next", "x", "--at", "../.rouse/config.jsonc:1"], "no file"],
  ];
  for (const [args, cure] of cases) {
    const { code, stderr } = await lab.rouse(["note", ...args]);
    assertEquals(code, 2);
    assertHolds(stderr, cure);
  }
});

for (const scope of [[], ["--project", "project"], ["--all"]]) {
  labTest(`forget ${scope.join(" ")} erases the work, and no catch-up or install brings it back`, async (lab) => {
    const other = lab.repository("other");
    await lab.install("claude-code", "codex", "--project", lab.project, "--project", other);
    await workOn(lab, THEME, { cwd: other });
    const talk = await workOn(lab, IMPORTER);
    await lab.rouse(["note", "next", NOTE]);
    await new Conversation(lab, "codex").start();
    assertHolds(lab.stored(), "source database", NOTE);

    assertHolds((await lab.rouse(["forget", ...scope])).stdout, "Forgot");
    await lab.install();
    await play(talk, [{ user: "Afterwards, please rename the package to something shorter." }, { say: "Renamed." }]);
    const everything = (await talk.compact()).context + await threadAtStart(lab) + lab.stored();
    assertHolds(everything, "rename the package");
    assertLacks(everything, "importer", "source database", NOTE);
    assertEquals(lab.stored().includes(THEME.rule), !scope.includes("--all"));
  });
}

labTest(
  "a day later a start has the worker erase what is past retention, but not after a wild jump of the clock",
  async (lab) => {
    await lab.install();
    lab.configure({ thread: { retentionDays: 7 } });
    await workOn(lab, IMPORTER);
    const backdate = (days) => {
      const time = new Date(Date.now() - days * 86_400_000);
      for (const path of Object.keys(lab.files(".rouse/state"))) {
        Deno.utimeSync(
          lab.path(`.rouse/state/${path}`),
          time,
          time,
        );
      }
    };
    backdate(3_000);
    await workOn(lab, THEME);
    assert(lab.stored().includes(IMPORTER.rule));
    await lab.rouse(["note", "next", NOTE]);
    await lab.rouse(["handoff", "HANDOFF"]);
    backdate(8);
    await new Conversation(lab, "codex", lab.project).start();
    const stored = () => Object.entries(lab.files(".rouse/state")).filter(([path]) => !path.startsWith("passages/"));
    await eventually(() => !stored().join().includes(IMPORTER.rule), "the worker");
    const talk = new Conversation(lab, "codex");
    assertHolds((await talk.start()).context, NOTE, "HANDOFF");
    await play(talk, stepsOf(IMPORTER));
    assertHolds((await talk.compact()).context, NOTE);
  },
);
