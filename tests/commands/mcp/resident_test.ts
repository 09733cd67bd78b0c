// Commands here are data: they are judged and never run.
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { BOTH_HOSTS, Conversation } from "../../support/conversation.ts";
import { hookTest, labTest } from "../../support/lab.ts";
import { withServer } from "../../support/mcp.ts";
import { compareOnCorpus, decisionOf, fireResident, fromCommandHook, shell } from "../../support/resident.ts";
import { labTestWith, POSIX } from "../../support/programs.ts";

for (const host of BOTH_HOSTS) {
  // tests/real_hosts/mcp_test.ts takes every command.
  labTest(`${host}: a sample of the corpus gets the command hook's answers`, (lab) => compareOnCorpus(lab, host, 31));
}

hookTest("the answer is the command hook's in every kind of folder, also those the server cannot read", async (lab) => {
  const [unregistered, larger] = [lab.repository("unregistered", "main"), lab.repository("larger", "main")];
  lab.write("larger/package/AGENTS.md", "A rule.\n");
  lab.git(lab.project, "worktree", "add", "--quiet", "-b", "master", lab.path("linked"));
  await lab.install("claude-code", "--resident", "--project", lab.project, "--project", `${larger}/package`);
  await withServer(lab, {}, async (client) => {
    const decisions = [];
    for (const folder of [lab.project, lab.path("linked"), lab.path("larger/package"), unregistered]) {
      const payload = shell(new Conversation(lab, "claude-code", folder), "git push -f");
      const output = await fireResident(client, lab, "claude-code", payload);
      assertEquals(output, await fromCommandHook(lab, "claude-code", payload), folder);
      decisions.push(decisionOf(output) === "deny");
    }
    assertEquals(decisions, [false, true, true, true]);
  });
  assertEquals(lab.errors(), "");
});

labTestWith(POSIX, "the answer is the command hook's when the home folder is a link", async (lab) => {
  lab.env.HOME = `${lab.root}/link`;
  Deno.symlinkSync(lab.home, lab.env.HOME);
  await lab.install("claude-code", "--resident");
  await withServer(lab, {}, async (client) => {
    for (const [command, decision] of [["rm -rf ~/project/build", "pass"], ["rm -rf ..", "deny"]]) {
      const payload = shell(new Conversation(lab, "claude-code"), command);
      const output = await fireResident(client, lab, "claude-code", payload);
      assertEquals([output, decisionOf(output)], [await fromCommandHook(lab, "claude-code", payload), decision]);
    }
  });
});

for (const host of BOTH_HOSTS) {
  labTest(
    `${host}: a hold that a command hook placed stops shell commands until the rules are repaired`,
    async (lab) => {
      await lab.install(host, "--resident");
      const conversation = new Conversation(lab, host);
      await withServer(lab, {}, async (client) => {
        const ask = (command) =>
          fireResident(client, lab, host, shell(conversation, command), { threadId: conversation.id });
        lab.write("project/AGENTS.md", "");
        await conversation.start("compact");
        assertMatch((await ask("make")).hookSpecificOutput.permissionDecisionReason, /on hold/);
        assertEquals(decisionOf(await ask("git restore --source HEAD AGENTS.md --staged")), "pass");
        lab.write("project/AGENTS.md", "Repaired rule.\n");
        const lifted = await ask("make");
        assertEquals(decisionOf(lifted), "pass");
        assertStringIncludes(lifted.hookSpecificOutput.additionalContext, "Repaired rule.");
        assertEquals(await ask("make"), {});
      });
    },
  );
}

labTest("codex: a question lets the command through once after a prompt, by the config as it is now", async (lab) => {
  await lab.install("codex", "--resident");
  const conversation = new Conversation(lab, "codex");
  await withServer(lab, {}, async (client) => {
    const ask = async () => decisionOf(await fireResident(client, lab, "codex", shell(conversation, "deploy now")));
    assertEquals(await ask(), "pass");
    lab.configure({ guard: { ask: ["deploy"] } });
    assertEquals([await ask(), await ask()], ["deny", "deny"]);
    await conversation.user("Yes, deploy.");
    assertEquals([await ask(), await ask()], ["pass", "deny"]);
  });
});

labTest(
  "codex: a subagent that compacted gets the rules with its next command, and its parent does not",
  async (lab) => {
    await lab.install("codex", "--resident");
    const conversation = new Conversation(lab, "codex");
    await conversation.fire("PostCompact", { agent_id: "helper" });
    await withServer(lab, {}, async (client) => {
      const from = (threadId) => fireResident(client, lab, "codex", shell(conversation, "make"), { threadId });
      assertEquals(await from(conversation.id), {});
      assertStringIncludes((await from("helper")).hookSpecificOutput.additionalContext, "Keep commits small.");
    });
  },
);

labTest(
  "the rail outlasts a broken config and a bad call, is not offered to the model, and obeys ROUSE_OFF",
  async (lab) => {
    await lab.install("claude-code", "--resident");
    lab.write(".rouse/config.jsonc", "{ half");
    const payload = shell(new Conversation(lab, "claude-code"), "rm -rf ~");
    await withServer(lab, {}, async (client) => {
      assertEquals(await client.say("hook", { host: "nobody" }), "");
      assertEquals(decisionOf(await fireResident(client, lab, "claude-code", payload)), "deny");
      assert((await client.listTools()).tools.every(({ name }) => name !== "hook"));
    });
    assertStringIncludes(lab.errors(), "Unknown host");
    await withServer(lab, { env: { ROUSE_OFF: "1" } }, async (client) => {
      assertEquals(await fireResident(client, lab, "claude-code", payload), {});
    });
  },
);
