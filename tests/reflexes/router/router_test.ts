import { assertEquals, assertStringIncludes } from "@std/assert";
import { Conversation } from "../../support/conversation.ts";
import { hookTest, labTest } from "../../support/lab.ts";

const TASK = { description: "Look", prompt: "Find the bug", run_in_background: false, later: { field: [1] } };

async function routed(lab, host, routes) {
  lab.configure({ router: { [host]: routes } });
  await lab.install(host);
  const talk = new Conversation(lab, host);
  return (input, tool = host === "codex" ? "spawn_agent" : "Agent") =>
    talk.fire("PreToolUse", { tool_name: tool, tool_input: input });
}

const agentFile = (fields) => `---\r\n${fields.join("\r\n")}\r\n---\r\nmodel: in the body means nothing\r\n`;

hookTest(
  "on Claude Code a dispatch gets its type's model or the default, every argument and no decision",
  async (lab) => {
    const dispatch = await routed(lab, "claude-code", { "Explore": "haiku", "*": "sonnet" });
    const explore = await dispatch({ ...TASK, subagent_type: "Explore" });
    assertEquals(explore.rewrite, { ...TASK, subagent_type: "Explore", model: "haiku" });
    assertEquals(explore.verdict, undefined);
    assertEquals((await dispatch({ ...TASK, subagent_type: "constructor" })).rewrite.model, "sonnet");
    assertEquals((await dispatch({ ...TASK, model: "opus" })).outputs, []);
    assertEquals(lab.errors(), "");
  },
);

hookTest("on Codex both tool names get the model with allow, unless the role names its own", async (lab) => {
  lab.write(".codex/agents/team/a.toml", 'name = "pinned"\nmodel = "gpt-6-sol"\n');
  lab.write(".codex/agents/broken.toml", "name = ");
  lab.write("project/.codex/agents/free.toml", `developer_instructions = """\nmodel = "text"\n"""\n`);
  const dispatch = await routed(lab, "codex", { "*": "gpt-6-luna" });
  for (const tool of ["spawn_agent", "collaborationspawn_agent"]) {
    const { verdict, rewrite } = await dispatch({ message: "Look", agent_type: "free" }, tool);
    assertEquals([verdict, rewrite], ["allow", { message: "Look", agent_type: "free", model: "gpt-6-luna" }]);
  }
  assertEquals((await dispatch({ message: "Look", agent_type: "pinned" })).outputs, []);
  assertEquals(lab.errors(), "");
});

labTest("a model in the nearest definition of an agent wins, wherever the file is kept", async (lab) => {
  lab.write(".claude/agents/a.md", agentFile(["name: 'by-name'", "description: Use when: stuck", "model: opus # why"]));
  lab.write(".claude/agents/shadowed.md", agentFile(["name: shadowed", "model: opus"]));
  lab.write("project/.claude/agents/deep/shadowed.md", agentFile(["name: shadowed"]));
  lab.write(".claude/plugins/cache/shop/kit/1.0/agents/free.md", agentFile(["name: free"]));
  Deno.symlinkSync(
    lab.write("dotfiles/x.md", agentFile(["name: linked", "model: inherit"])),
    lab.path(".claude/agents/x.md"),
  );
  Deno.symlinkSync(lab.path(".claude/agents"), lab.path(".claude/agents/loop"));
  const dispatch = await routed(lab, "claude-code", { "*": "haiku" });
  const models = {};
  for (const type of ["by-name", "linked", "shadowed", "kit:free", "unseen:agent"]) {
    models[type] = (await dispatch({ ...TASK, subagent_type: type })).rewrite?.model ?? "its own";
  }
  assertEquals(models, {
    "by-name": "its own",
    "linked": "its own",
    "shadowed": "haiku",
    "kit:free": "haiku",
    "unseen:agent": "its own",
  });
});

labTest("install names a rejected model and an unknown host, and the model is not sent", async (lab) => {
  lab.configure({ router: { "claude-code": { Explore: "claude-haiku-4-5" }, codx: {}, cursor: {} } });
  const { stdout, stderr } = await lab.install("claude-code");
  assertStringIncludes(stdout + stderr, 'router.claude-code.Explore is "claude-haiku-4-5"');
  assertStringIncludes(stdout + stderr, "Did you mean codex?");
  assertStringIncludes(stdout + stderr, "cannot route the subagents of Cursor");
  const input = { tool_name: "Agent", tool_input: { ...TASK, subagent_type: "Explore" } };
  assertEquals((await new Conversation(lab, "claude-code").fire("PreToolUse", input)).outputs, []);
});

labTest("a Codex model is sent once the host's cache or the user's own catalogue may hold it", async (lab) => {
  const dispatch = await routed(lab, "codex", { default: "gpt-next" });
  assertEquals((await dispatch({ message: "Look" })).outputs, []);
  lab.write(".codex/models_cache.json", JSON.stringify({ models: [{ slug: "gpt-next" }] }));
  assertEquals((await dispatch({ message: "Look" })).rewrite.model, "gpt-next");
  lab.remove(".codex/models_cache.json");
  lab.write(".codex/config.toml", 'model_catalog_json = "/models.json"\n');
  assertEquals((await dispatch({ message: "Look" })).rewrite.model, "gpt-next");
});
