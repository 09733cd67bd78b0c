// What the user took back must not return after a compaction, and what the host records must be read in each mode.
import { assertEquals } from "@std/assert";
import { assertHolds, assertLacks } from "../support/assertions.ts";
import { IMPORTER } from "../support/work.ts";
import { realHostTest } from "./support/hosts.ts";

const WITHDRAWN = "Change of plan: drop the orders table and store everything elsewhere.";
const NEXT = "Now add a header row to the report.";
const threadIn = ({ strings }) => strings.findLast((text) => text.includes("The work so far")) ?? "";

realHostTest("claude-code: a rewound prompt stays gone after a compaction", async ({ lab, model, claude }) => {
  await lab.install("claude-code");
  model.script(claude.create(IMPORTER.file, "x"), { text: "A first version is in place." });
  await claude.prompt(IMPORTER.goal);
  const records = Object.values(lab.files(".claude/projects")).join("").trim().split("\n").map((line) =>
    JSON.parse(line)
  );
  const { sessionId, uuid } = records.findLast(({ type }) => type === "assistant");
  await claude.prompt(WITHDRAWN, "--resume", sessionId);
  assertHolds(lab.stored(), WITHDRAWN);
  model.script({ ...claude.shell("echo working"), fill: true });
  await claude.prompt(NEXT, "--resume", sessionId, "--resume-session-at", uuid);
  assertHolds(threadIn(model.afterCompaction), IMPORTER.goal, NEXT, IMPORTER.file);
  assertLacks(model.afterCompaction.text, WITHDRAWN);
  assertEquals(lab.errors(), "");
});

async function codexThread({ lab, model, codex }, historyMode) {
  lab.write("project/Makefile", "test:\n\t@echo 'AssertionError: off by one'; exit 1\n");
  await lab.install("codex");
  await codex.trustHooks();
  const server = await codex.appServer();
  const client = {
    server,
    threadId: (await server.call("thread/start", { cwd: lab.project, historyMode })).thread.id,
    call: (method, params) => server.call(method, { threadId: client.threadId, ...params }),
    async complete(method, params) {
      const result = await client.call(method, params);
      await server.until((message) => message.method === "turn/completed");
      return result;
    },
    prompt: async (text, params) =>
      (await client.complete("turn/start", { input: [{ type: "text", text }], ...params })).turn.id,
    async compacted() {
      await client.complete("thread/compact/start");
      await client.prompt("go on");
      return threadIn(model.afterCompaction).split("Other recent")[0];
    },
  };
  model.script(codex.create(IMPORTER.file, "x"), codex.shell("make test"), { text: "One test still fails." });
  await client.prompt(IMPORTER.goal);
  return client;
}

realHostTest("codex: an edited prompt and a fork keep what came before, and nothing after", async (context) => {
  const client = await codexThread(context, "paginated");
  for (const method of ["thread/revert", "thread/fork"]) {
    const { thread } = await client.call(method, { beforeTurnId: await client.prompt(WITHDRAWN) });
    client.threadId = thread.id;
    await client.prompt(NEXT);
    const told = await client.compacted();
    assertHolds(told, IMPORTER.goal, NEXT, IMPORTER.file, "Still failing: make test");
    assertLacks(told, WITHDRAWN);
  }
  await client.server.close();
  assertEquals(context.lab.errors(), "");
});

realHostTest("codex: a legacy thread gives its commands, plan and goal", async (context) => {
  const client = await codexThread(context, "legacy");
  const mode = (mode) => ({ collaborationMode: { mode, settings: { model: "gpt-5.5" } } });
  context.model.script({ text: "<proposed_plan>\n# Checkpoints\n- Store the row beside each batch\n</proposed_plan>" });
  await client.prompt("How should the importer remember its row?", mode("plan"));
  await client.prompt(IMPORTER.rule, mode("default"));
  await client.call("thread/goal/set", { objective: "Ship the importer by Friday", status: "paused" });
  const told = await client.compacted();
  await client.server.close();
  assertHolds(told, "Goal: Ship the importer by Friday", IMPORTER.rule, "Store the row beside each batch");
  assertHolds(told, IMPORTER.file, "Still failing: make test", "off by one");
});
