import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { sha256 } from "../../src/platform/hash.ts";
import { BOTH_HOSTS, HOOK_FILES } from "../support/conversation.ts";
import { realHostTest } from "./support/hosts.ts";

const GOAL = "Move the invoice numbering to a database sequence, so that two workers never share a number.";

function rulesOf(edition) {
  return Array.from(
    { length: 400 },
    (_, n) => `- Rule ${n} of the ${edition} edition: keep module ${n} free of global state, héllo.\n`,
  ).join("");
}

// With a CLAUDE.md, Claude Code does not load AGENTS.md; Codex only ever puts back the copy it read at the start.
function startWithOldRules(lab) {
  lab.write("project/CLAUDE.md", "Be brief.\n");
  lab.write("project/AGENTS.md", rulesOf("old"));
}

function editRulesThenCompact(lab, host) {
  return [host.create("numbers.sql", "create sequence invoice_number;"), () => {
    lab.write("project/AGENTS.md", rulesOf("new"));
    return { ...host.shell("echo working"), fill: true };
  }];
}

/** Claude Code joins the pages, in any order, into one message. */
function rulesDelivered({ text }) {
  const pages = text.split(/(?=\[Rouse rules, part \d+ of)/).slice(1).sort((a, b) =>
    parseInt(a.slice(19)) - parseInt(b.slice(19))
  );
  const lines = (pages.length ? pages.join("\n") : text).split("\n");
  return lines.filter((line) => line.includes("of the new edition")).map((line) => `${line}\n`).join("");
}

for (const name of BOTH_HOSTS) {
  realHostTest(
    `${name}: the request after a mid-turn compaction holds the edited rules, whole, and the thread`,
    async ({ lab, model, hosts }) => {
      startWithOldRules(lab);
      await lab.install(name);
      model.script(...editRulesThenCompact(lab, hosts[name]));
      await hosts[name].prompt(GOAL);

      const { text } = model.afterCompaction;
      assert(rulesOf("new").length > 30_000);
      assertEquals(rulesDelivered(model.afterCompaction), rulesOf("new"));
      assertStringIncludes(text, `SHA-256: ${await sha256(new TextEncoder().encode(rulesOf("new")))}`);
      assertStringIncludes(text, `Goal: ${GOAL}`);
      assertStringIncludes(text.slice(text.indexOf("Goal: ")), "numbers.sql");
      assertEquals(lab.errors(), "");
    },
  );

  realHostTest(
    `${name}: without Rouse the same run brings back none of the edited rules`,
    async ({ lab, model, hosts }) => {
      startWithOldRules(lab);
      model.script(...editRulesThenCompact(lab, hosts[name]));
      await hosts[name].prompt(GOAL);
      assertEquals(rulesDelivered(model.afterCompaction), "");
    },
  );

  realHostTest(
    `${name}: hand-written entries work with no config and name what does not fit`,
    async ({ lab, model, hosts }) => {
      startWithOldRules(lab);
      const group = [{ hooks: [{ type: "command", command: `'${lab.binary}' hook --project '${lab.project}'` }] }];
      lab.write(HOOK_FILES[name], JSON.stringify({ hooks: { SessionStart: group, PreCompact: group, Stop: group } }));
      model.script(...editRulesThenCompact(lab, hosts[name]));
      await hosts[name].prompt(GOAL);

      const { text } = model.afterCompaction;
      const delivered = rulesDelivered(model.afterCompaction);
      assert(delivered.length > 5_000 && rulesOf("new").startsWith(delivered));
      assertStringIncludes(text, `did not fit the host's limit. Read ${lab.project}/AGENTS.md now`);
      assertStringIncludes(text, `Goal: ${GOAL}`);
      assert(!lab.exists(".rouse/config.jsonc"));
    },
  );
}

realHostTest("claude-code: a manual /compact brings back the rules and the thread", async ({ lab, model, claude }) => {
  startWithOldRules(lab);
  await lab.install("claude-code");
  const session = claude.session();
  await session.prompt(GOAL);
  lab.write("project/AGENTS.md", rulesOf("new"));
  await session.prompt("/compact");
  await session.prompt("go on");
  await session.close();
  assertEquals(rulesDelivered(model.afterCompaction), rulesOf("new"));
  assertStringIncludes(model.afterCompaction.text, `Goal: ${GOAL}`);
});

realHostTest(
  "codex: hooks start untrusted; once trusted they outlast a reinstall and serve a manual compaction",
  async ({ lab, model, codex }) => {
    startWithOldRules(lab);
    await lab.install("codex");
    const statuses = async () => [...new Set((await codex.listHooks()).map(({ trustStatus }) => trustStatus))];
    assertEquals(await statuses(), ["untrusted"]);
    await codex.trustHooks();
    await lab.install("codex", "--project", lab.repository("second"));
    assertEquals(await statuses(), ["trusted"]);

    const server = await codex.appServer();
    const threadId = (await server.call("thread/start", { cwd: lab.project })).thread.id;
    const complete = async (method, params) => {
      await server.call(method, { threadId, ...params });
      await server.until((message) => message.method === "turn/completed");
    };
    await complete("turn/start", { input: [{ type: "text", text: GOAL }] });
    lab.write("project/AGENTS.md", rulesOf("new"));
    await complete("thread/compact/start");
    await complete("turn/start", { input: [{ type: "text", text: "go on" }] });
    await server.close();
    assertEquals(rulesDelivered(model.afterCompaction), rulesOf("new"));
    assertStringIncludes(model.afterCompaction.text, `Goal: ${GOAL}`);
  },
);

realHostTest(
  "claude-code: a hold stops a mid-turn edit, and lets the repair through",
  async ({ lab, model, claude }) => {
    await lab.install("claude-code");
    model.script(
      () => {
        lab.remove("project/AGENTS.md");
        return { ...claude.shell("echo working"), fill: true };
      },
      claude.create("held.txt", "x"),
      claude.create("AGENTS.md", "Repaired rule.\n"),
      claude.create("free.txt", "x"),
    );
    await claude.prompt(GOAL);
    assertStringIncludes(model.afterCompaction.text, "on hold");
    assertEquals([lab.exists("project/held.txt"), lab.exists("project/free.txt")], [false, true]);
    assertStringIncludes(
      model.turns.at(-1).text,
      `SHA-256: ${await sha256(new TextEncoder().encode("Repaired rule.\n"))}`,
    );
  },
);

realHostTest("codex: a hold stops the turn at the compaction", async ({ lab, model, codex }) => {
  await lab.install("codex");
  model.script(() => {
    lab.write("project/AGENTS.md", "");
    return { ...codex.shell("echo working"), fill: true };
  }, codex.create("held.txt", "x"));
  codex.mayFail = true;
  await codex.prompt(GOAL);
  assertEquals(model.afterCompaction, undefined);
  assert(!lab.exists("project/held.txt"));
});
