// The commands here are harmless: only the user's own entries make the rail stop them.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { BOTH_HOSTS } from "../support/conversation.ts";
import { eventually } from "../support/lab.ts";
import { realHostTest } from "./support/hosts.ts";

const GUARD = { deny: ["touch denied.txt"], ask: ["touch asked.txt"] };

for (const name of BOTH_HOSTS) {
  realHostTest(`${name}: a denied or questioned command does not run, and the model reads why`, async (world) => {
    const { lab, model, hosts: { [name]: host } } = world;
    lab.configure({ guard: GUARD });
    await lab.install(name);
    const files = ["denied.txt", "asked.txt", "free.txt"];
    model.script(...files.map((file) => host.shell(`touch ${file}`)));
    await host.prompt("Make three files.");

    assertEquals(files.filter((file) => lab.exists(`project/${file}`)), ["free.txt"]);
    assertStringIncludes(model.turns.at(-1).text, "rule user-deny");
    assertStringIncludes(model.turns.at(-1).text, "rule user-ask");
    assertEquals(lab.errors(), "");
  });
}

realHostTest("codex: a questioned command runs once after the user's next prompt", async ({ lab, model, codex }) => {
  lab.configure({ guard: { ask: ["echo ran"] } });
  await lab.install("codex");
  const command = codex.shell("echo ran >> runs.txt");
  model.script(command, command);
  await codex.prompt("Note a run.");
  assertStringIncludes(model.turns.at(-1).text, "ask the user");
  assert(!lab.exists("project/runs.txt"));

  model.script(command, command);
  await codex.prompt("Yes, do.", "resume", "--last");
  assertEquals(lab.read("project/runs.txt"), "ran\n");
});

realHostTest(
  "codex: a command is judged in its workdir, and the automatic reviewer gives no consent",
  async ({ lab, model, codex }) => {
    await lab.install("codex");
    const settings = lab.read(".codex/config.toml").replace(
      '"never"',
      '"on-request"\napprovals_reviewer = "auto_review"',
    );
    lab.write(".codex/config.toml", settings);
    lab.write("notes/drafts/a.txt", "");
    // Even if it were let through, this would do nothing.
    const command = { tool: "exec_command", input: { cmd: "true || rm -r drafts", workdir: lab.path("notes") } };
    const reviewed = {
      tool: "exec_command",
      input: { cmd: "pwd", sandbox_permissions: "require_escalated", justification: "Yes" },
    };
    const review = { text: '{"outcome":"deny","risk_level":"low","user_authorization":"low","rationale":"No"}' };
    model.script(command, reviewed, review, command);
    await codex.prompt("Tidy up.");
    assertEquals(model.requests.length, 5);
    assertEquals(model.requests.at(-1).text.split("(rule delete-outside)").length - 1, 2);
  },
);

const isSubagent = ({ strings }) => !strings.some((text) => text.includes("Delegate this."));

realHostTest(
  "claude-code: a subagent's request carries the routed model, or its own",
  async ({ lab, model, claude }) => {
    lab.configure({ router: { "claude-code": { "*": "haiku" } } });
    lab.write("project/.claude/agents/a.md", "---\nname: pinned\ndescription: Reviews\nmodel: sonnet\n---\nReview.\n");
    await lab.install("claude-code");
    const dispatches = [[{}, "haiku"], [{ subagent_type: "pinned" }, "sonnet"], [{ model: "sonnet" }, "sonnet"]];
    for (const [given, family] of dispatches) {
      model.script({
        tool: "Agent",
        input: { description: "Look", prompt: "Look", run_in_background: false, ...given },
      });
      await claude.prompt("Delegate this.");
      assertStringIncludes(model.turns.find(isSubagent).body.model, family);
      assert(!model.turns[0].body.model.includes("haiku"));
    }
  },
);

for (
  const [parent, namespace, input] of [["gpt-5.5", "multi_agent_v1", {}], [null, "collaboration", {
    task_name: "look",
  }]]
) {
  realHostTest(`codex: a subagent of ${namespace} is asked with the routed model`, async ({ lab, model, codex }) => {
    codex.configure({ model: parent });
    lab.configure({ router: { codex: { "*": "gpt-6-luna" } } });
    await lab.install("codex");
    const isRouted = ({ body }) => body.model === "gpt-6-luna";
    // The parent must not end before its subagent has spoken.
    const wait = async () => await eventually(() => model.turns.some(isRouted), "the subagent") && { text: "ok" };
    model.script({ tool: "spawn_agent", namespace, input: { message: "Look at app.txt", ...input } }, wait, wait);
    await codex.prompt("Delegate this.");
    assert(!isRouted(model.turns[0]));
    assertStringIncludes(model.turns.find(isRouted).text, "Look at app.txt");
  });
}
