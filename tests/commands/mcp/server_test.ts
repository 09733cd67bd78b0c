import { assert, assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "@std/assert";
import { sha256 } from "../../../src/platform/hash.ts";
import { IS_WINDOWS } from "../../../src/platform/path.ts";
import { Conversation } from "../../support/conversation.ts";
import { hookTest, labTest } from "../../support/lab.ts";
import { withServer } from "../../support/mcp.ts";

const GOAL = "Move the invoice numbering to a database sequence, so that two workers never share a number.";
const RULE = "Keep commits small.";

async function work(lab, cwd) {
  const conversation = new Conversation(lab, "codex", cwd);
  await conversation.user(GOAL);
  conversation.edited("numbers.sql");
  await conversation.say("The sequence exists. Next I will switch the workers over to it.");
  return conversation;
}

hookTest("the resources give the rules with their hash as they are now, the thread and the briefing", async (lab) => {
  await lab.install();
  await work(lab);
  lab.write(".rouse/now.md", "Closing the quarter.\n");
  await withServer(lab, {}, async (client) => {
    const { resources } = await client.listResources();
    assertEquals(resources.map(({ uri }) => uri), ["rouse://rules", "rouse://thread", "rouse://briefing"]);
    assertStringIncludes(await client.show("rouse://rules"), RULE);
    lab.write("project/AGENTS.md", "No trailers, héllo.\n");
    const hash = await sha256(new TextEncoder().encode("No trailers, héllo.\n"));
    assertStringIncludes(await client.show("rouse://rules"), `SHA-256: ${hash}\n\nNo trailers, héllo.`);
    assertStringIncludes(await client.show("rouse://thread"), GOAL);
    assertStringIncludes(await client.show("rouse://briefing"), "Closing the quarter.");
  });
  assertEquals(lab.errors(), "");
});

labTest("the tools are few and annotated, and find and retell a thread", async (lab) => {
  await lab.install();
  const { id } = await work(lab);
  await withServer(lab, {}, async (client) => {
    const { tools } = await client.listTools();
    assertEquals(
      Object.fromEntries(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint])),
      {
        wake: true,
        reentry: true,
        find_threads: true,
        note: false,
        status: true,
        goal: false,
        done: false,
        resume: false,
        search: true,
        read_history: true,
        why: true,
        handoff: false,
      },
    );
    const found = async (words) => JSON.parse(await client.say("find_threads", { words })).threads.map(({ id }) => id);
    assertEquals([await found("invoice codex"), await found("webhook")], [[id], []]);
    assertMatch(await client.say("reentry", { session: id.slice(0, 8) }), /invoice numbering[^]*\nNext action:/);
    assert(JSON.parse(await client.say("reentry", { mind: "agent" })).next_action);
    assertMatch(await client.say("reentry", { session: "0000dead" }), /^ERROR .*0000dead/);
    assertMatch(await client.say("reentry", { depth: "L9" }), /^ERROR /);

    const prompt = async (name) => (await client.getPrompt({ name, arguments: {} })).messages[0].content.text;
    assertMatch(await prompt("wake"), /Waky Waky[^]*Keep commits small[^]*invoice numbering/);
    assertMatch(await prompt("reentry"), /history to verify[^]*invoice numbering/);
  });
});

labTest(
  "a wake loads the tiers and runs the checks; a reload leaves both out and does not stop the work",
  async (lab) => {
    await lab.install();
    await work(lab);
    lab.write(
      ".rouse/context.json",
      JSON.stringify({ identity_path: lab.write("private/identity.md", "I am Ada.\n") }),
    );
    const check = { name: "version", command: lab.binary, args: ["--version"] };
    lab.write(".rouse/hooks/session_start.json", JSON.stringify({ hooks: [check] }));
    await withServer(lab, {}, async (client) => {
      const [woken, reloaded] = [await client.say("wake"), await client.say("wake", { reload: true })];
      for (const text of [RULE, GOAL]) assert(woken.includes(text) && reloaded.includes(text), text);
      for (const text of ["I am Ada.", "PASSED 1/1", "and wait"]) {
        assert(woken.includes(text) && !reloaded.includes(text), text);
      }
      assertEquals((await client.listTools()).tools[0].annotations.readOnlyHint, false);
    });
  },
);

labTest("rules too long for a result are cut with a pointer, and unusable ones are named", async (lab) => {
  await lab.install();
  await withServer(lab, {}, async (client) => {
    lab.write("project/AGENTS.md", "A rule that takes up some room.\n".repeat(1900));
    assertStringIncludes(await client.say("wake", { reload: true }), `Read ${lab.path("project/AGENTS.md")} now`);
    lab.write("project/AGENTS.md", "");
    assertMatch(await client.say("wake", { reload: true }), /AGENTS\.md is empty.*Tell the user/);
  });
});

labTest("with no hooks at all, notes and the newest handoff come back in the next session, redacted", async (lab) => {
  await lab.install("windsurf");
  const secret = `ghp_${"a1B2".repeat(9)}`;
  await withServer(lab, {}, async ({ say }) => {
    assertMatch(
      await say("note", { kind: "decision", text: `Use ${secret} and a sequence`, at: "AGENTS.md:2-2" }),
      /^Pinned/,
    );
    assertMatch(await say("note", { kind: "next", text: " " }), /^ERROR The note is empty/);
    await say("handoff", { text: "First: write the migration." });
  });
  await withServer(lab, {}, async ({ say }) => {
    assertMatch(await say("wake", { reload: true }), /and a sequence.*FRESH[^]*First: write the migration/);
    const shown = async () => (await say("wake", { reload: true })).match(/First:|Second:|Third:|Fourth:/g);
    await say("handoff", { text: "Second: ask for a review." });
    assertEquals(await shown(), ["Second:", "First:"]);
    await say("handoff", { text: "Third: run the migration that we had to write." });
    const ids = (await say("wake", { reload: true })).match(/(?<=End of handoff )\w+/g);
    await say("handoff", { text: "Fourth: nothing is left.", replaces: ids.slice(1) });
    assertEquals(await shown(), ["Fourth:", "Third:"]);
  });
  assertMatch(lab.stored(), /and a sequence/);
  assert(!lab.stored().includes(secret));
  assertEquals(lab.git(lab.project, "status", "--porcelain"), "?? .windsurf/");
});

labTest(
  "started elsewhere, the server goes by folder, workspace or --project, and never guesses or lists",
  async (lab) => {
    const other = lab.repository("my shop");
    lab.write("my shop/AGENTS.md", "The shop's rule.\n");
    await lab.install("windsurf", "--project", lab.project, "--project", other);
    const linked = lab.path("linked");
    lab.git(lab.project, "worktree", "add", "--quiet", linked);
    lab.write("linked/AGENTS.md", "The worktree's rule.\n");

    await withServer(lab, { cwd: lab.home }, async ({ say, show }) => {
      for (const project of [undefined, "my shop"]) {
        const answer = await say("note", { kind: "next", text: "x", project });
        assertMatch(answer, /^ERROR Rouse cannot tell which project/);
        assertNotMatch(answer, /shop/);
      }
      assertMatch(await say("wake"), /No rules and no thread were loaded/);
      assertStringIncludes(await say("wake", { project: lab.project }), RULE);
      assertStringIncludes(await say("wake", { project: linked }), "The worktree's rule.");
      assertStringIncludes(await show(`rouse://rules/${encodeURIComponent(other)}`), "The shop's rule.");
    });
    const uri = `file://${IS_WINDOWS ? "/" : ""}${encodeURI(other.replaceAll("\\", "/"))}`;
    await withServer(lab, { cwd: lab.home, roots: [uri] }, async ({ show }) => {
      assertStringIncludes(await show("rouse://rules"), "The shop's rule.");
    });
    await withServer(lab, { cwd: lab.home, args: ["--project", lab.repository("unregistered")] }, async ({ show }) => {
      assertStringIncludes(await show("rouse://rules"), lab.path("unregistered/AGENTS.md"));
    });
  },
);

labTest("a server that knows its workspace answers for nothing else, and names nothing else", async (lab) => {
  const [other, loose] = [lab.repository("acme"), lab.repository("loose")];
  await lab.install("codex", "--project", lab.project, "--project", other);
  const theirs = [await work(lab, other), await work(lab, loose)];
  const uri = (folder) => `file://${IS_WINDOWS ? "/" : ""}${folder}`;
  for (const where of [{}, { cwd: lab.home, roots: [uri(lab.project)] }, { cwd: lab.repository("new") }]) {
    await withServer(lab, where, async (client) => {
      const answers = [];
      for (const project of ["acme", other, `${lab.project}/../acme`, loose]) {
        for (const tool of ["wake", "reentry", "find_threads"]) answers.push(await client.say(tool, { project }));
      }
      for (const session of theirs.flatMap(({ id, transcript }) => [id, id[0], transcript])) {
        answers.push((await client.say("reentry", { session })).replace(session, ""));
      }
      answers.push(await client.show("rouse://thread/acme").catch(({ message }) => `ERROR ${message}`));
      for (const answer of answers) assertMatch(answer, /^ERROR (?![^]*(?:acme|loose|invoice))/);
      const ref = { type: "ref/resource", uri: "rouse://rules/{project}" };
      assertEquals((await client.complete({ ref, argument: { name: "project", value: "" } })).completion.values, []);
    });
  }
  lab.configure({ mcp: { allProjects: true } });
  await withServer(lab, {}, async ({ say }) => assertStringIncludes(await say("wake", { project: "acme" }), GOAL));
});

hookTest("the runtime keeps the server from a folder that was not registered when it started", async (lab) => {
  await lab.install();
  lab.configure({ mcp: { allProjects: true } });
  const late = lab.repository("late");
  await withServer(lab, {}, async ({ say }) => {
    assertMatch(await say("wake", { project: late }), /^ERROR .*not a project/);
    await lab.install("codex", "--project", late);
    assertMatch(await say("wake", { project: "late" }), /^ERROR .*restart the server/);
  });
  await withServer(lab, {}, async ({ say }) => assertStringIncludes(await say("wake", { project: "late" }), RULE));
});

labTest("with --only rules the server offers the rules and nothing that was said", async (lab) => {
  await lab.install();
  await work(lab);
  await lab.install("codex", "--only", "rules");
  await withServer(lab, {}, async (client) => {
    assertEquals((await client.listTools()).tools.map(({ name }) => name), ["wake"]);
    assertEquals((await client.listResources()).resources.map(({ name }) => name), ["rules"]);
    assertStringIncludes(await client.say("wake"), RULE);
    assertNotMatch(await client.say("wake"), /invoice/);
  });
});

labTest("garbage, unknown methods and a broken config get errors, and all is answered before the exit", async (lab) => {
  lab.write(".rouse/config.jsonc", "{ half");
  const request = (id, method, params) => JSON.stringify({ jsonrpc: "2.0", id, method, params });
  const stdin = [
    `\ufeff${request("first", "server/discover")}\r`,
    "",
    "not json",
    '{"id":7}',
    request(1, "ping"),
    request(2, "tools/call", { name: "wake", arguments: {} }),
  ].join("\n");
  const { code, stdout } = await lab.rouse(["mcp"], { stdin });
  const answers = new Map(stdout.trim().split("\n").map(JSON.parse).map((answer) => [answer.id, answer]));
  assertEquals([code, ...["first", null, 7].map((id) => answers.get(id).error.code)], [0, -32601, -32700, -32600]);
  assertEquals(answers.get(1).result, {});
  assertMatch(answers.get(2).result.content[0].text, /config\.jsonc:1:.*Repair that file/);
});

labTest("an agent steers the work, and what it pins for good is labelled as its own", async (lab) => {
  await lab.install();
  const { id } = await work(lab);
  await withServer(lab, {}, async (client) => {
    const status = async () => JSON.parse(await client.say("status")).worktrees.map(({ state, goal }) => [state, goal]);
    await client.say("goal", { text: "Gapless numbers" });
    await client.say("done");
    assertEquals(await status(), [["done", "Gapless numbers [set by the agent]"]]);
    assertMatch(await client.say("resume", { session: id.slice(0, 8) }), /Goal: Gapless numbers/);
    assertEquals((await status())[0][0], "open");
    await client.say("note", { kind: "constraint", text: "Use pnpm", always: true });
    assertMatch(await client.say("wake"), /\(pinned by an agent, not the user\): Use pnpm/);
  });
  assertEquals(lab.errors(), "");
});
