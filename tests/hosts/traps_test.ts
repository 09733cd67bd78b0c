// What is peculiar to one host. All that hosts have in common is in scenarios_test.ts.
import { assert, assertEquals, assertNotMatch, assertStringIncludes } from "@std/assert";
import { AntigravityAgent } from "../support/agents/antigravity.ts";
import { CursorAgent } from "../support/agents/cursor.ts";
import { GeminiAgent } from "../support/agents/gemini.ts";
import { HermesAgent } from "../support/agents/hermes.ts";
import { Conversation, fire } from "../support/conversation.ts";
import { labTest } from "../support/lab.ts";
import { secret } from "../support/secrets.ts";
import { checks, script } from "../support/waking.ts";

const GOAL = "Move the invoice numbering to a database sequence.";

async function compressedGemini(lab) {
  await lab.install("gemini-cli");
  const gemini = new GeminiAgent(lab);
  await gemini.turn(GOAL);
  await gemini.compact();
  return gemini;
}

labTest("gemini-cli: each request after a compression gets the same bytes, and nothing else changes", async (lab) => {
  lab.write("project/AGENTS.md", "Keep 规则 small.\n");
  const gemini = await compressedGemini(lab);
  const first = gemini.added;
  assertStringIncludes(first, "Keep 规则 small.");
  await gemini.turn("Now add an index.", { work: () => gemini.edited("index.sql") });
  await gemini.request();
  assertEquals([gemini.added, gemini.sent.slice(1)], [first, gemini.messages.slice(1)]);

  const payload = { session_id: gemini.id, hook_event_name: "BeforeModel", llm_request: { messages: gemini.messages } };
  assertNotMatch((await lab.rouse(["hook"], { stdin: JSON.stringify(payload) })).stdout, /^$|[^ -~\n]|systemMessage/);
  await gemini.fire("SessionEnd", { reason: "exit" });
  assert(!lab.stored().includes("规则"));
});

labTest(
  "gemini-cli: the second SessionEnd of a /quit is ignored, and that of a resumed session is not",
  async (lab) => {
    await lab.install("gemini-cli");
    const gemini = new GeminiAgent(lab);
    await gemini.turn(GOAL);
    const end = async () => {
      await gemini.fire("SessionEnd", { reason: "exit" });
      return lab.json(`.rouse/state/marks/gemini-cli_${gemini.id}/ended.json`).at;
    };
    const first = await end();
    assertEquals(await end(), first);
    await gemini.fire("SessionStart", { source: "resume" });
    assert(await end() > first);
  },
);

labTest("gemini-cli: rules that hold a secret are repeated without being stored", async (lab) => {
  lab.write("project/AGENTS.md", `The test token is ${secret("github")}.\n`);
  const gemini = await compressedGemini(lab);
  await gemini.request();
  assertStringIncludes(gemini.added, secret("github"));
  assert(!lab.stored().includes(secret("github")));
});

labTest("gemini-cli: a secret in the rules does not make each request run the pre-flight checks", async (lab) => {
  lab.write("project/AGENTS.md", `The test token is ${secret("github")}.\n`);
  lab.write(".rouse/config.jsonc", JSON.stringify({ wake: { onStart: true } }));
  checks(lab, script("count", "echo run >> ~/runs"));
  const gemini = await compressedGemini(lab);
  const runs = lab.read("runs");
  assertEquals(runs, "run\nrun\n"); // At the start and after the compression.
  await gemini.request();
  const second = gemini.added;
  await gemini.request();
  assertStringIncludes(second, secret("github"));
  assertEquals([lab.read("runs"), gemini.added], [runs, second]);
});

for (const [host, Agent] of Object.entries({ "gemini-cli": GeminiAgent, "antigravity": AntigravityAgent })) {
  labTest(`${host}: a binary that has been removed refuses nothing`, async (lab) => {
    await lab.install(host);
    lab.write(Agent.hookFile, lab.read(Agent.hookFile).replaceAll(lab.binary, lab.path("gone/rouse")));
    const before = lab.stored();
    assertEquals([await new Agent(lab).beforeShell("ls"), lab.stored()], [undefined, before]);
  });
}

labTest("antigravity: the project may be any open folder, and an unnamed entry works", async (lab) => {
  const agent = new AntigravityAgent(lab);
  agent.workspaces = [lab.repository("elsewhere"), lab.project];
  const entry = { command: `'${lab.binary}' hook --project '${lab.project}'` };
  lab.write(AntigravityAgent.hookFile, JSON.stringify({ rouse: { PreInvocation: [entry], Stop: [entry] } }));
  assertStringIncludes(await agent.turn(GOAL), `${lab.project}/AGENTS.md`);
});

labTest("hermes: a broken config, which the host cannot show, is passed on through the agent", async (lab) => {
  await lab.install("hermes");
  lab.write(".rouse/config.jsonc", "{ half");
  assertStringIncludes(await new HermesAgent(lab).turn(GOAL), "Rouse cannot read its config");
});

labTest("hermes: a turn that never ends still leaves its prompt, and a subagent leaves nothing", async (lab) => {
  await lab.install("hermes");
  const hermes = new HermesAgent(lab);
  await hermes.turn("Hello.");
  await hermes.submit(GOAL);
  await new HermesAgent(lab).submit("Find the port.", { platform: "subagent" });
  hermes.compact();
  assertStringIncludes(await hermes.turn("Go on."), GOAL);
  assert(!lab.stored().includes("Find the port"));
});

labTest("Claude Code's entries do nothing when Cursor or Copilot runs them", async (lab) => {
  await lab.install("claude-code", "cursor");
  const own = new Conversation(lab, "claude-code").payload("SessionStart", { source: "compact" });
  const timestamp = new Date().toISOString();
  const fromCursor = { ...own, ...new CursorAgent(lab).payload("SessionStart"), cwd: lab.project };
  const before = lab.stored();
  for (const borrowed of [fromCursor, { ...own, timestamp, transcript_path: undefined }]) {
    assertEquals((await fire(lab, "claude-code", borrowed)).outputs, []);
  }
  assertEquals(lab.stored(), before);
  assertStringIncludes((await fire(lab, "claude-code", { ...own, timestamp })).context, "Keep commits small.");
});
