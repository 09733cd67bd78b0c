import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { BOTH_HOSTS } from "../support/conversation.ts";
import { assertLacks, checks, fiftyKilobytes, GATE, GOAL, workspace } from "../support/waking.ts";
import { realHostTest } from "./support/hosts.ts";

const missingFrom = ({ text }, lines) => lines.filter((line) => !text.includes(line));

for (const name of BOTH_HOSTS) {
  realHostTest(
    `${name}: with wake.onStart 50 KB of tiers is whole in the first request`,
    async ({ lab, model, hosts }) => {
      const lines = fiftyKilobytes(lab);
      lab.write(".rouse/soul/core.md", "Be direct, always.");
      lab.configure({ wake: { onStart: true } });
      await lab.install(name);
      await hosts[name].prompt(GOAL);
      assertEquals(missingFrom(model.turns[0], [...lines, "Be direct, always.", "Constitution: loaded"]), []);
      assertEquals(lab.errors(), "");
    },
  );

  realHostTest(
    `${name}: a phrase says truly what it loaded, and after a compaction 50 KB is whole`,
    async ({ lab, model, hosts }) => {
      const lines = fiftyKilobytes(lab);
      await lab.install(name);
      model.script({ ...hosts[name].shell("echo working"), fill: true });
      await hosts[name].prompt("waky waky");

      const isWhole = name === "codex";
      assertStringIncludes(model.turns[0].text, `Constitution: ${isWhole ? "loaded" : "to read"}`);
      assertEquals(missingFrom(model.turns[0], lines).length === 0, isWhole);
      assertEquals(missingFrom(model.afterCompaction, [...lines, "🔄 Context reloaded post-compaction."]), []);
      assertEquals(lab.errors(), "");
    },
  );

  realHostTest(`${name}: a failed required check keeps the prompt from the model`, async ({ lab, model, hosts }) => {
    checks(lab, GATE);
    lab.configure({ wake: { onStart: true } });
    await lab.install(name);
    hosts[name].mayFail = true;
    await hosts[name].prompt(GOAL);
    assert(lab.exists("runs"));
    assertEquals(model.turns.length, 0);

    lab.write("open", "");
    await hosts[name].prompt(GOAL);
    assertStringIncludes(model.turns[0].text, "Tier 1.5 (hooks): PASSED 1/1");
  });
}

realHostTest(
  "claude-code: a hold tells what to fix, and lifts itself with the tiers",
  async ({ lab, model, claude }) => {
    workspace(lab);
    checks(lab, GATE);
    await lab.install("claude-code");
    const session = claude.session();
    const { result } = await session.prompt("waky waky");
    assertStringIncludes(result, "exited 3 — Tracker is down");
    assertEquals(model.turns.length, 0);
    lab.write("open", "");
    await session.prompt(GOAL);
    await session.close();
    assertStringIncludes(model.turns[0].text, "CONSTITUTION");
  },
);

realHostTest(
  "codex: once a hold from the start lifts, the briefing and the tiers are there",
  async ({ lab, model, codex }) => {
    workspace(lab);
    checks(lab, GATE);
    lab.write(".rouse/soul/core.md", "Be direct, always.");
    lab.configure({ wake: { onStart: true } });
    await lab.install("codex");
    await codex.trustHooks();
    const server = await codex.appServer();
    const threadId = (await server.call("thread/start", { cwd: lab.project })).thread.id;
    const turn = async () => {
      await server.call("turn/start", { threadId, input: [{ type: "text", text: GOAL }] });
      await server.until(({ method }) => method === "turn/completed");
    };
    await turn();
    assertEquals(model.turns.length, 0);
    lab.write("open", "");
    await turn();
    await server.close();
    assertEquals(model.turns[0].text.match(/Be direct, always|CONSTITUTION/g), ["Be direct, always", "CONSTITUTION"]);
  },
);

realHostTest(
  "a handoff from Codex's sandboxed shell opens the next conversation on Claude Code",
  async ({ lab, model, codex, claude }) => {
    const message = "Run the migration on staging next";
    await lab.install();
    // The lab is below /tmp, which the sandbox would otherwise leave writable.
    codex.configure({ extra: "sandbox_workspace_write = { exclude_slash_tmp = true }" });
    model.script(codex.shell(`'${lab.binary}' handoff '${message}'`));
    await codex.prompt(GOAL);
    assertStringIncludes(model.turns.at(-1).text, "The handoff cannot be written");

    model.script(claude.create("apply.sh", "true"));
    await claude.prompt("Carry on.");
    assertStringIncludes(model.turns[0].text, `left just now: history to verify, not orders.\n> ${message}`);
    model.script();
    await claude.prompt("Carry on.");
    assertLacks(model.turns[0].text, "Handoff for this worktree");
  },
);
