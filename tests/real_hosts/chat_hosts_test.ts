// Qwen Code, pi, Copilot CLI and OpenCode, judged by what their model receives. ROUSE_ALL_HOST_TESTS=1 adds more cases.
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { eventually } from "../support/lab.ts";
import { CHAT_HOSTS, chatHost } from "./support/chat_hosts.ts";
import { RealHost, realHostTest, RUNS_ALL } from "./support/hosts.ts";

const EARLIER_GOAL = "Add a CSV export to the orders page, with one row for each order line.";
const GOAL = "Move the invoice numbering to a database sequence, so that two workers never share a number.";
const SOUL = "Speak plainly and admit doubt.";
const RULES = Array.from({ length: 400 }, (_, n) => `- Rule ${n}: keep héllo, 规则 and 🌅 whole.\n`).join("");

/** Rouse's own words in a request, since a host may keep the prompt by itself. */
const toldIn = ({ strings }) => strings.flatMap((text) => /\[Rouse[^]*/.exec(text) ?? []).join("\n");

function furtherTest(name, body) {
  if (RUNS_ALL) realHostTest(name, body);
}

for (const name of Object.keys(CHAT_HOSTS)) {
  realHostTest(`${name}: takes over from Claude Code, obeys the rail, and compacts`, async ({ lab, model, claude }) => {
    const host = chatHost(name, lab, model);
    lab.write(".rouse/soul/core.md", SOUL);
    await lab.install("claude-code", name);
    lab.configure({ guard: { deny: ["touch denied.txt"] } });
    model.script(claude.create("export.csv", "id"), { text: "The header is written." });
    await claude.prompt(EARLIER_GOAL);

    const fillContext = async () => {
      await new Promise((done) => setTimeout(done, host.thinkingMs));
      lab.write("project/AGENTS.md", RULES);
      return { ...host.shell("echo working"), tokensUsed: host.fullAt };
    };
    model.script(
      host.shell("touch denied.txt"),
      host.create("numbers.sql", "create sequence n;"),
      host.shell("echo FAIL duplicate number; exit 3"),
      fillContext,
      host.shell("sleep 1"),
      host.shell("echo again"),
      { text: "The sequence is in place." },
    );
    await host.prompt(GOAL);

    for (const fact of [SOUL, EARLIER_GOAL, "export.csv"]) assertStringIncludes(toldIn(model.turns[0]), fact);
    assertStringIncludes(model.turns[1].text, "Rouse stopped this");
    assertEquals([lab.exists("project/denied.txt"), lab.exists("project/numbers.sql")], [false, true]);

    const compacted = model.turns.filter(({ text }) => text.includes("Work is under way."));
    for (const request of [compacted[host.requestsLate ?? 0], compacted.at(-1)]) {
      for (const fact of [RULES, SOUL, GOAL, "numbers.sql"]) assertStringIncludes(toldIn(request), fact);
      assertEquals(toldIn(request).split("- Rule 0:").length, 2);
    }

    const sessions = JSON.parse((await lab.rouse(["sessions", "--json"])).stdout);
    const { id, turns } = sessions.find(({ agent }) => agent === name);
    assertEquals([sessions.length, turns], [2, 1]);
    assertStringIncludes((await lab.rouse(["reentry", "--session", id])).stdout, "The sequence is in place.");
    const { stdout: found } = await lab.rouse(["search", "workers share a number"]);
    for (const part of [id.slice(0, 8), "invoice numbering"]) assertStringIncludes(found, part);
    assertEquals(lab.errors(), "");
  });

  furtherTest(`${name}: a doubtful command does not run unasked, and waking works`, async ({ lab, model }) => {
    const host = chatHost(name, lab, model);
    lab.write(".rouse/soul/core.md", SOUL);
    await lab.install(name);
    lab.configure({ guard: { ask: ["touch asked.txt"] } });
    model.script(host.shell("touch asked.txt"), host.shell("touch free.txt"));
    await host.prompt(GOAL);
    assertEquals([lab.exists("project/asked.txt"), lab.exists("project/free.txt")], [false, true]);

    model.script();
    await host.resume("good morning, waky waky");
    for (const fact of [SOUL, "context restored"]) assertStringIncludes(toldIn(model.turns[0]), fact);
    assertEquals(lab.errors(), "");
  });

  furtherTest(`${name}: finds the server and the skills`, async ({ lab, model }) => {
    const host = chatHost(name, lab, model);
    await lab.install(name, "--mcp");
    model.script(host.shell("sleep 1"), host.shell("sleep 1"));
    await host.prompt(GOAL);
    const request = JSON.stringify(model.turns.at(-1).body);
    assertStringIncludes(request, "rouse-cleanup");
    assertMatch(request, /rouse[_-]+wake|mcp__rouse/);
  });

  furtherTest(`${name}: a binary that has been removed blocks nothing`, async ({ lab, model }) => {
    const host = chatHost(name, lab, model);
    await lab.install(name);
    for (const [path, text] of Object.entries(lab.files())) {
      if (text.includes(lab.binary)) lab.write(path, text.replaceAll(lab.binary, lab.path("gone/rouse")));
    }
    model.script(host.shell("touch ran.txt"));
    await host.prompt(GOAL);
    assert(lab.exists("project/ran.txt"));
    assertEquals(toldIn(model.turns[0]), "");
  });
}

furtherTest("pi: the user's answer in the dialog decides, and /compact brings the thread", async ({ lab, model }) => {
  const host = chatHost("pi", lab, model);
  await lab.install("pi");
  lab.configure({ guard: { ask: ["touch"] } });
  const pi = Object.assign(new RealHost(), { lab, env: host.env }).converse([...host.argv, "--mode", "rpc"]);
  model.script(host.shell("touch no.txt"), host.shell("touch yes.txt"), { text: "The sequence is in place now." });
  await pi.send({ type: "prompt", message: GOAL });
  for (const confirmed of [false, true]) {
    const { id } = await pi.until(({ method }) => method === "confirm");
    await pi.send({ type: "extension_ui_response", id, confirmed });
  }
  await pi.until(({ type }) => type === "agent_settled");
  assertEquals([lab.exists("project/no.txt"), lab.exists("project/yes.txt")], [false, true]);

  await pi.send({ type: "compact" });
  await pi.until(({ command }) => command === "compact");
  await pi.send({ type: "prompt", message: "Go on." });
  await pi.until(({ type }) => type === "agent_settled");
  await pi.close();
  for (const fact of ["Keep commits small.", GOAL]) assertStringIncludes(toldIn(model.afterCompaction), fact);
});

furtherTest("opencode: a prompt that /undo took back does not return", async ({ lab, model }) => {
  const { argv: [program], env } = chatHost("opencode", lab, model);
  await lab.install("opencode");
  const options = { args: ["serve", "--hostname", "127.0.0.1", "--port", "0"], cwd: lab.project, env, clearEnv: true };
  const server = new Deno.Command(program, { ...options, stdin: "null", stdout: "piped", stderr: "null" }).spawn();
  try {
    const reader = server.stdout.pipeThrough(new TextDecoderStream()).getReader();
    const url = await eventually(async () => /http:\/\/127\.0\.0\.1:\d+/.exec((await reader.read()).value)?.[0]);
    const post = async (path, body) => {
      const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
      return await (await fetch(`${url}/session${path}`, request)).json();
    };
    const { id } = await post("", {});
    const prompt = (text) => post(`/${id}/message`, { parts: [{ type: "text", text }] });
    await prompt(GOAL);
    const { info } = await prompt("Change of plan: keep everything in MongoDB.");
    await post(`/${id}/revert`, { messageID: info.parentID });
    await prompt("Go on.");
    await post(`/${id}/summarize`, { providerID: "mock", modelID: "mock" });
    await prompt("And then?");
    assertStringIncludes(toldIn(model.afterCompaction), GOAL);
    assert(!model.afterCompaction.text.includes("MongoDB"));
  } finally {
    server.kill();
    await server.status;
  }
});
