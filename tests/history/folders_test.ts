import { assertEquals } from "@std/assert";
import { assertHolds, assertLacks } from "../support/assertions.ts";
import { Conversation } from "../support/conversation.ts";
import { fixture, labTest } from "../support/lab.ts";
import { withServer } from "../support/mcp.ts";
import { play } from "../support/scenarios.ts";
import { IMPORTER, THEME, workOn } from "../support/work.ts";

const WORDS = ["importer", "NOTE", "HANDOFF"];

async function clients(lab) {
  const [top, acme, below, globex] = ["", "/acme", "/acme/src", "/globex"].map((name) => lab.path(`clients${name}`));
  for (const folder of [below, globex]) Deno.mkdirSync(folder, { recursive: true });
  await lab.install("claude-code", "codex", "--project", top);
  await workOn(lab, IMPORTER, { cwd: acme });
  await lab.rouse(["note", "next", "NOTE"], { cwd: acme });
  await lab.rouse(["handoff", "HANDOFF"], { cwd: acme });
  return {
    top,
    acme,
    below,
    globex,
    start: async (cwd) => (await new Conversation(lab, "codex", cwd).start()).context,
  };
}

labTest("without git, work is shared above and below a folder, and never with its siblings", async (lab) => {
  const { top, acme, below, globex, start } = await clients(lab);
  for (const cwd of [acme, below, top]) assertHolds(await start(cwd), ...WORDS);
  assertLacks(await start(globex), ...WORDS);
  assertLacks((await (await workOn(lab, THEME, { cwd: globex })).compact()).context, ...WORDS);
  for (const args of [["sessions"], ["reentry", "--scope", "sideways"], ["note", "list"], ["handoff", "--list"]]) {
    assertLacks((await lab.rouse(args, { cwd: globex })).stdout, ...WORDS);
  }
  await withServer(lab, { cwd: globex }, async ({ say }) => {
    for (const tool of ["wake", "find_threads"]) {
      assertLacks(await say(tool) + await say(tool, { project: acme }), ...WORDS);
    }
  });

  await lab.rouse(["forget", "--project", "."], { cwd: globex });
  assertLacks(lab.stored(), "colour theme");
  assertHolds(await start(acme), ...WORDS);
});

labTest("work that is carried on from the folder above does not pass through it to a sibling", async (lab) => {
  const { top, globex, start } = await clients(lab);
  const talk = new Conversation(lab, "codex", top);
  await talk.start();
  await play(talk, [{ user: "go on" }, { edit: `acme/${IMPORTER.file}` }, { say: "It resumes now." }]);
  assertHolds((await talk.compact()).context, IMPORTER.rule);
  assertLacks(await start(globex), ...WORDS, IMPORTER.rule);
});

labTest("notes and handoffs of format 1 take their folder from their thread, and keep it", async (lab) => {
  const { top, acme, globex, start } = await clients(lab);
  const [conversation] = Object.keys(lab.files(".rouse/state/threads")).map((name) => name.replace(".json", ""));
  const old = JSON.parse(Deno.readTextFileSync(fixture("state/format-1/rouse/state/threads/claude-code_first.json")));
  const file = `.rouse/state/threads/${conversation}.json`;
  const place = { conversation, worktree: top, repository: top, folder: undefined };
  const asFormat1 = () => {
    lab.write(file, JSON.stringify({ ...old, ...place, fold: { ...old.fold, cwd: acme } }));
    for (const [path, text] of Object.entries(lab.files(".rouse/state/records"))) {
      lab.write(`.rouse/state/records/${path}`, JSON.stringify({ ...JSON.parse(text), ...place }));
    }
  };
  const listed = async (cwd) =>
    (await lab.rouse(["note", "list"], { cwd })).stdout + (await lab.rouse(["handoff", "--list"], { cwd })).stdout;
  const assertApart = async () => {
    assertLacks(await listed(globex) + await start(globex), "NOTE", "HANDOFF");
    assertHolds(await listed(acme), "NOTE", "HANDOFF");
  };
  asFormat1();
  await assertApart();
  Deno.utimeSync(lab.path(file), 1, 1);
  await lab.rouse(["worker", "prune"]);
  assertEquals(lab.exists(file), false);
  await assertApart();

  asFormat1();
  for (const area of ["recent", "prepared", "passages"]) {
    if (lab.exists(`.rouse/state/${area}`)) lab.remove(`.rouse/state/${area}`);
  }
  await lab.rouse(["forget", "--project", "."], { cwd: globex });
  assertHolds(lab.stored(), "NOTE", "HANDOFF");
  await lab.rouse(["forget", "--project", "."], { cwd: acme });
  assertLacks(lab.stored(), "NOTE", "HANDOFF");
});
