// What is read from Qwen Code, Copilot CLI, pi and OpenCode, and how their plugins are installed.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { findHost } from "../../src/hosts/table.ts";
import { AGENTS } from "../support/agents/table.ts";
import { fixture, labTest } from "../support/lab.ts";

const PLUGINS = { pi: ".pi/agent/extensions/rouse.js", opencode: ".config/opencode/plugins/rouse.js" };
const payload = (host, name) => JSON.parse(Deno.readTextFileSync(fixture("hosts", host, `${name}.json`)));
const decode = async (host, name) =>
  (await findHost(host).load()).adapter.decode(payload(host, name), name.split(".")[0]);

for (const host of ["qwen-code", "copilot-cli", "pi"]) {
  Deno.test(`${host}: a real transcript gives what was said and done, without refused commands`, async () => {
    const { transcripts } = await findHost(host).transcripts();
    const entries = [];
    transcripts.read(fixture("hosts", host, "transcript.jsonl"), undefined, (entry) => void entries.push(entry));
    const all = (wanted) => entries.filter(({ kind }) => kind === wanted);
    assertEquals(all("place")[0].cwd, "/home/user/project");
    assertEquals(all("prompt").map(({ text }) => text), ["Move the invoice numbering to a sequence."]);
    assertEquals(all("edit").map(({ paths }) => paths), [["/home/user/project/numbers.sql"]]);
    assertEquals(all("command").map(({ exitCode }) => exitCode), [3, 0, 0]);
    assertEquals(all("command")[0].output.trim(), "duplicate number");
    assertEquals(all("subagent").map(({ result }) => result), host === "pi" ? [] : ["Two callers."]);
    assertEquals([all("compaction").length, all("reply").map(({ text }) => text)], [1, ["Done."]]);
    assertStringIncludes(all("summary")[0].text, "Work is under way.");
  });
}

Deno.test("neither tool results nor a subagent's task count as a prompt", async () => {
  assertEquals(await decode("qwen-code", "UserPromptSubmit.tool-results"), undefined);
  const { events, agent, session } = await decode("copilot-cli", "userPromptSubmitted.in-subagent");
  assertEquals([events, session], [[], (await decode("copilot-cli", "agentStop")).session]);
  assert(agent);
});

const [GOAL, WITHDRAWN] = ["Move the invoice numbering to a sequence.", "Change of plan: keep everything in MongoDB."];

/** Each writes the goal and a second prompt, and then takes that one back. */
const REWINDS = {
  "qwen-code": (agent) => {
    const record = (uuid, parentUuid, type, text) => (
      { uuid, parentUuid, type, sessionId: agent.id, cwd: agent.cwd, message: { parts: [{ text }] } }
    );
    agent.append(record("a", null, "user", GOAL), record("b", "a", "assistant", "Done."));
    agent.append(record("c", "b", "user", WITHDRAWN), { ...record("d", "b", "system"), subtype: "rewind" });
  },
  "pi": (agent) => {
    const record = (id, parentId, role, text) => ({
      type: "message",
      id,
      parentId,
      message: { role, content: [{ text }] },
    });
    agent.append({ type: "session", id: agent.id, cwd: agent.cwd }, record("a", null, "user", GOAL));
    agent.append(record("b", "a", "assistant", "Done."), record("c", "b", "user", WITHDRAWN));
    agent.append(record("d", "b", "user", "Go on."));
  },
  "opencode": async (agent) => {
    await agent.turn(GOAL);
    const time = Date.now();
    await agent.turn(WITHDRAWN);
    await agent.fire("UserPromptSubmit", { prompt: "Go on.", taken_back_after: time });
  },
};

for (const [host, rewind] of Object.entries(REWINDS)) {
  labTest(`${host}: a prompt that was taken back does not return`, async (lab) => {
    await lab.install(host);
    const agent = new AGENTS[host](lab);
    await rewind(agent);
    await agent.compact();
    assertStringIncludes(agent.heard.at(-1), GOAL);
    assert(!agent.heard.at(-1).includes("MongoDB"));
  });
}

for (const [host, file] of Object.entries(PLUGINS)) {
  labTest(`${host}: the plugin and the server go without a trace, and a namesake is left alone`, async (lab) => {
    await lab.install(host, "--mcp");
    assertStringIncludes((await lab.install(host)).stdout, "Nothing to change.");
    await lab.rouse(["uninstall"]);
    assertEquals(Array.from(Deno.readDirSync(lab.home), ({ name }) => name).sort(), [".rouse", "project"]);

    lab.write(file, "// mine\n");
    assertStringIncludes((await lab.rouse(["install", host])).stderr, "is not Rouse's");
    await lab.rouse(["uninstall", host]);
    assertEquals(lab.read(file), "// mine\n");
  });
}
