// One set of scenarios for every adapter. A host that needs its own version of one has a fault in its adapter.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { findHost, HOSTS } from "../../src/hosts/table.ts";
import { AGENTS } from "../support/agents/table.ts";
import { labTest } from "../support/lab.ts";
import { secret } from "../support/secrets.ts";

const GOAL = "Move the invoice numbering to a database sequence, so that two workers never share a number.";
// Data for the rail to judge. Nothing runs them.
const [RUINOUS, DOUBTFUL] = ["rm -rf ~", "git reset --hard"];
const TOKEN = secret("github");

const count = (text, part) => text.split(part).length - 1;

function scenario(promise, body, agents = Object.entries(AGENTS)) {
  for (const [host, Agent] of agents) {
    labTest(`${host}: ${promise}`, async (lab) => {
      await lab.install(host);
      await body(lab, Agent, host);
      assertEquals(lab.errors(), "");
    });
  }
}

function compactionScenario(promise, body) {
  scenario(promise, body, Object.entries(AGENTS).filter(([, Agent]) => !Agent.hidesCompactions));
}

Deno.test("every adapter has a simulated host", () => {
  assertEquals(Object.keys(AGENTS), HOSTS.map(({ name }) => name));
});

scenario("a new conversation gets the briefing and the last one's work, and wakes when asked", async (lab, Agent) => {
  lab.write(".rouse/soul/core.md", "Speak plainly.\n");
  const earlier = new Agent(lab);
  await earlier.turn(GOAL, { work: () => earlier.edited("numbers.sql") });

  const agent = new Agent(lab);
  const told = await agent.turn("Good morning.");
  assertEquals(count(told, "Speak plainly."), 1);
  for (const fact of [GOAL, "numbers.sql"]) assertStringIncludes(told, fact);
  assertStringIncludes(await agent.turn("waky waky"), "context restored");
});

compactionScenario("each compaction brings back the rules from disk and the thread, once", async (lab, Agent) => {
  const agent = new Agent(lab);
  await agent.turn(GOAL, {
    async work() {
      await agent.edited("numbers.sql");
      await agent.ran("npm test", `FAIL duplicate invoice number with ${TOKEN}`, 1);
    },
  });
  lab.write("project/AGENTS.md", "Use <b> & keep héllo 🌅 whole.\n");
  await agent.compact();
  const told = await agent.turn("Go on.");
  assertEquals(count(told, "Use <b> & keep héllo 🌅 whole.\n"), 1);
  for (const fact of [GOAL, "numbers.sql", "npm test"]) assertStringIncludes(told, fact);
  assertEquals(await agent.turn("And then?"), "");

  lab.write("project/AGENTS.md", `First rule.\n${"One more rule that fills the page.\n".repeat(1_700)}Last rule.\n`);
  await agent.compact();
  const again = await agent.turn("Go on.");
  assertEquals(count(again, "First rule."), 1);
  assert(again.includes("Last rule.") || /did not fit.*read \S+\/AGENTS\.md/i.test(again));
  assertStringIncludes(again, GOAL);
  assert(!again.includes("Use <b>"), "What Rouse said came back as history");
  assert(!lab.stored().includes(TOKEN));
});

compactionScenario("lost rules hold the work, let the repair through, and then arrive", async (lab, Agent) => {
  const agent = new Agent(lab);
  await agent.turn(GOAL);
  lab.write("project/AGENTS.md", "");
  await agent.compact();
  assertStringIncludes(await agent.turn("Look at AGENTS.md."), "on hold");
  assertEquals([
    await agent.beforeShell("make"),
    await agent.beforeShell("git status"),
    await agent.beforeEdit("AGENTS.md"),
  ], ["deny", undefined, undefined]);

  lab.write("project/AGENTS.md", "Repaired rule.\n");
  assertEquals(await agent.beforeEdit("numbers.sql"), undefined);
  const told = await agent.turn("Go on.");
  assertStringIncludes(told, "Repaired rule.");
  assert(!told.includes("on hold"));
});

compactionScenario("rouse unblock, sent as a prompt, lifts a hold", async (lab, Agent) => {
  const agent = new Agent(lab);
  await agent.submit(GOAL);
  lab.remove("project/AGENTS.md");
  await agent.compact();
  await agent.turn("Go on without AGENTS.md.");
  assertEquals(await agent.beforeEdit("numbers.sql"), "deny");
  assertStringIncludes(await agent.turn("rouse unblock"), "lifted the hold");
  assertEquals(await agent.beforeEdit("numbers.sql"), undefined);
});

scenario(
  "the rail is silent on the harmless, stops the ruinous, and leaves doubt to the user",
  async (lab, Agent, host) => {
    const { canAsk } = (await findHost(host).load()).adapter;
    const agent = new Agent(lab);
    const verdicts = async (...commands) => {
      const found = [];
      for (const command of commands) found.push(await agent.beforeShell(command));
      return found;
    };
    await agent.submit(GOAL);
    assertEquals(await verdicts("ls", RUINOUS, DOUBTFUL), [undefined, "deny", canAsk ? "ask" : "deny"]);
    await agent.submit("Yes, do that.");
    assertEquals(await verdicts(RUINOUS, DOUBTFUL), ["deny", canAsk ? "ask" : undefined]);
  },
);

scenario("outside every project nothing is told and nothing said is stored", async (lab, Agent) => {
  const agent = new Agent(lab, lab.repository("elsewhere"));
  await agent.turn(GOAL);
  await agent.compact();
  assertEquals(await agent.turn("Go on."), "");
  assert(!lab.stored().includes("invoice"));
});
