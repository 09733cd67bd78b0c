// The installed plugin and the binary together, without the host.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { hookTest, labTest } from "../support/lab.ts";
import { capture, FakeGateway } from "../support/openclaw.ts";

const HEARTBEAT = { trigger: "heartbeat", provenance: { kind: "internal_system" } };

async function open(lab, ...flags) {
  await lab.install("openclaw", ...flags);
  const gateway = await new FakeGateway(lab).start();
  return { gateway, main: gateway.session() };
}

const journals = (lab) =>
  Object.values(lab.files(".rouse/state/journals")).map((text) => text.trim().split("\n").map(JSON.parse));
const assertLacks = (text, part) => assert(!text.includes(part), `"${part}" is in:\n${text}`);

hookTest("after a compaction the rules and the thread come with every run, unchanged", async (lab) => {
  const { main } = await open(lab);
  assertLacks((await main.prompt("Add a parser for invoices")).context, "Keep commits small.");
  await main.tool("write", { path: "src/invoice.ts", content: "" }, {});
  await main.tool("exec", { command: "make test" }, { details: { exitCode: 2, aggregated: "error: no total" } });
  await main.reply("The parser is half done.");
  await main.compact();
  const { lasting } = await main.prompt("Go on");
  for (const part of ["Keep commits small.", "Add a parser for invoices", "src/invoice.ts", "error: no total"]) {
    assertStringIncludes(lasting, part);
  }
  await main.reply("Done.");
  assertEquals((await main.prompt("Thanks")).lasting, lasting);
  assertEquals(lab.errors(), "");
});

labTest("a captured run is recorded once, without the calls that were blocked", async (lab) => {
  const { main } = await open(lab);
  await main.prompt("do the tools");
  for (const message of capture("agent_end").event.messages.slice(1)) main.write(message);
  // No hook has been waited for since, as on the path of compaction that waits for none.
  const kinds = journals(lab)[0].map(({ kind, command, paths, text }) => [kind, command ?? paths?.[0] ?? text]);
  assertEquals(kinds.at(0), ["prompt", "do the tools"]);
  assertEquals(kinds.at(1), ["command", "touch plain"]);
  assertEquals(kinds.slice(-2), [["edit", `${lab.project}/a.txt`], ["reply", "All done."]]);
  assertLacks(lab.stored(), "touch denied");
  await main.compact();
  assertEquals(journals(lab)[0].length, kinds.length);
});

labTest("a plan made through a nested tool call is recorded", async (lab) => {
  const { main } = await open(lab);
  await main.prompt("Ship it");
  const input = { plan: [{ step: "Tag the release", status: "in_progress" }] };
  main.write({ role: "custom", customType: "openclaw.nested-tool.v1", details: { toolName: "progress_card", input } });
  await main.reply("Planned.");
  assertEquals(journals(lab)[0][1].tasks, [{ text: "Tag the release", status: "active" }]);
});

labTest("a failed run, a silent one and a heartbeat leave the last reply standing", async (lab) => {
  const { main } = await open(lab);
  await main.prompt("Add a parser");
  await main.reply("The parser is in place.");
  await main.prompt("Now the tests");
  await main.reply("I will sta", "error");
  await main.prompt("Still there?");
  main.write({ role: "user", content: "Still there?" }); // As OpenClaw does when it tries again.
  await main.reply("NO_REPLY");
  await main.prompt("Read HEARTBEAT.md", HEARTBEAT);
  await main.reply("The inbox is empty.");
  await main.prompt("A task is done", { provenance: { kind: "inter_session" } });
  await main.compact();
  assertEquals(journals(lab)[0].map(({ text }) => text), [
    "Add a parser",
    "The parser is in place.",
    "Now the tests",
    "Still there?",
  ]);
});

labTest("a reset begins a new conversation, and a restart goes on with the same one", async (lab) => {
  const { gateway, main } = await open(lab);
  for (const [index, how] of [["new"], ["reset"], ["new", { fromChat: true }], [null]].entries()) {
    await main.prompt(`Task ${index}`);
    await main.reply(`Reply ${index}`);
    await main.reset(...how);
    assertEquals(Object.keys(lab.files(".rouse/state/marks")).filter((path) => /ended/.test(path)).length, index + 1);
  }
  await main.prompt("Rename the billing module");
  await main.tool("edit", { path: "billing.ts" }, {});
  await main.tool("exec", { command: "make" });
  await gateway.start();
  assertStringIncludes((await main.prompt("Where were we?")).lasting, "billing.ts");
  await main.reply("At the rename.");
  assertEquals(journals(lab).map(({ length }) => length).sort(), [2, 2, 2, 2, 4]);
  assertEquals(lab.errors(), "");
});

labTest("a heartbeat or a scheduled job opens no conversation, so the first human is still briefed", async (lab) => {
  const { gateway, main } = await open(lab);
  await main.prompt("Add a parser");
  await main.tool("write", { path: "parser.ts" }, {});
  await main.reply("Added.");
  await main.reset(null);
  const job = gateway.session("cron:1");
  assertEquals((await job.prompt("Water the plants", { trigger: "cron" })).context, "");
  await job.reply("Watered.");
  await main.prompt("Read HEARTBEAT.md", HEARTBEAT);
  await main.reply("The inbox is empty.");
  assertStringIncludes((await main.prompt("Good morning")).lasting, "parser.ts");
  assertLacks(lab.stored(), "Water");
});

labTest("/new right after a restart still copies CURRENT_STATE.md, and leaves the file alone", async (lab) => {
  const { main } = await open(lab);
  const files = { "CURRENT_STATE.md": "# Current State\n\n## Objective\nShip the import\n" };
  lab.write("project/memory/CURRENT_STATE.md", files["CURRENT_STATE.md"]);
  await main.reset();
  assertStringIncludes(lab.stored(), "Ship the import");
  assertEquals(lab.files("project/memory"), files);
});

labTest("a subagent's result comes back to a parent that was not told, and only then", async (lab) => {
  const { main } = await open(lab);
  await main.prompt("Find the leak");
  await main.reply("Two subagents are looking.");
  await (await main.spawn("Check the cache")).reply("The cache is sound.");
  await main.prompt("Done", { provenance: { kind: "inter_session", sourceTool: "subagent_announce" } });
  await main.reply("One is back.");
  assertLacks((await main.prompt("And?")).context, "The cache is sound.");
  await main.reply("Waiting.");

  await (await main.spawn("Check the pool")).reply("The pool never closes its sockets.");
  assertStringIncludes((await main.prompt("Any news?")).context, "The pool never closes its sockets.");
  const [journal, ...others] = journals(lab);
  assertEquals(journal.filter(({ kind }) => kind === "subagent").map(({ task }) => task), [
    "Check the cache",
    "Check the pool",
  ]);
  assertEquals(others, []);
});

labTest("a group and a stranger get the rules, but neither see nor join the owner's threads", async (lab) => {
  const { gateway, main } = await open(lab);
  await main.prompt("Draft my resignation letter");
  await main.tool("write", { path: "letter.md" }, {});
  await main.reply("Drafted.");
  for (const [key, senderIsOwner] of [["telegram:group:42", true], ["telegram:direct:7", false]]) {
    const chat = gateway.session(key);
    assertLacks((await chat.prompt("Hello from outside", { senderIsOwner })).context, "resignation");
    await chat.reply("Hello.");
    await chat.compact();
    const { context } = await chat.prompt("Again", { senderIsOwner });
    assertStringIncludes(context, "Keep commits small.");
    assertLacks(context, "resignation");
  }
  assertLacks(lab.stored(), "Hello from outside");
  const own = gateway.session("telegram:direct:1");
  await own.prompt("Book the train");
  await own.reply("Booked.");
  assertStringIncludes(lab.stored(), "Book the train");
});

labTest("a doubtful command passes after the user's answer, but not after a retry of the same run", async (lab) => {
  const { gateway, main } = await open(lab);
  lab.configure({ guard: { ask: ["make deploy"] } });
  const deploy = () => main.tool("exec", { command: "make deploy" });
  const context = { sessionKey: main.sessionKey, workspaceDir: lab.project, runId: "one" };
  await gateway.emit("before_prompt_build", { prompt: "Release it", messages: [] }, context);
  assertStringIncludes(await deploy(), "consent");
  await gateway.emit("before_prompt_build", { prompt: "Yes, continue", messages: main.history }, context);
  assertStringIncludes(await deploy(), "consent");
  await main.reply("May I deploy?");
  await main.prompt("Yes, go ahead");
  assertEquals(await deploy(), undefined);
  assertEquals(lab.errors(), "");
});

labTest("a hold refuses runs and commands, and leaves no trace once the rules are repaired", async (lab) => {
  const { main } = await open(lab);
  await main.prompt("Add a parser");
  await main.reply("Started.");
  lab.write("project/AGENTS.md", "");
  await main.compact();
  assertStringIncludes((await main.prompt("Go on")).refusal, "on hold");
  const repair = await main.prompt("Restore AGENTS.md");
  assertEquals(repair.refusal, undefined);
  assertLacks(repair.lasting, "on hold");
  assertStringIncludes(repair.context, "on hold");
  assertStringIncludes(await main.tool("exec", { command: "make" }), "on hold");
  assertEquals(await main.tool("write", { path: "AGENTS.md" }), undefined);

  lab.write("project/AGENTS.md", "Write tests first.\n");
  const lifted = await main.prompt("Go on");
  assertEquals(lifted.refusal, undefined);
  for (const part of ["Write tests first.", "The work so far"]) assertStringIncludes(lifted.lasting, part);
  assertEquals(journals(lab)[0][0].text, "Add a parser");
  assertLacks(lifted.context, "on hold");
});

labTest("nothing that was said is stored outside a project, or with the rules alone", async (lab) => {
  const { gateway, main } = await open(lab);
  const outside = gateway.session("other", lab.repository("elsewhere"));
  await outside.prompt("A private matter");
  await outside.reply("Noted.");
  await lab.install("openclaw", "--only", "rules");
  await gateway.start();
  await main.prompt("A private matter");
  await main.reply("Noted.");
  await main.compact();
  assertStringIncludes((await main.prompt("Go on")).context, "Keep commits small.");
  assertLacks(lab.stored(), "private matter");
});

/** A gateway whose plugin runs this script in place of the binary. */
async function withScript(lab, script, settings) {
  await lab.install("openclaw");
  const gateway = new FakeGateway(lab);
  gateway.settings = {
    command: script ? ["/bin/sh", lab.write("stand-in.sh", script)] : [lab.path("gone")],
    ...settings,
  };
  return { gateway: await gateway.start(), main: gateway.session() };
}

for (const [fault, script] of Object.entries({ "is gone": "", "fails": "exit 2", "prints nonsense": "echo '{'" })) {
  labTest(`when the binary ${fault}, the conversation goes on and the log says so`, async (lab) => {
    const { gateway, main } = await withScript(lab, script);
    assertEquals(await main.prompt("Hello"), { context: "", lasting: "", refusal: undefined });
    assertEquals(await main.tool("exec", { command: "make" }), undefined);
    await main.reply("Hi.");
    await main.reset();
    assertStringIncludes(gateway.log[0], "Rouse was skipped");
    assertEquals(await gateway.emit("before_tool_call", null, null), undefined);
  });
}

labTest("a binary that hangs is stopped at the deadline", async (lab) => {
  const { gateway, main } = await withScript(lab, "exec sleep 600", { slowSeconds: 0.1 });
  assertEquals((await main.prompt("Hello")).refusal, undefined);
  assertEquals(gateway.log.length, 1);
});

labTest("neither the host's config nor the content of a file reaches the binary", async (lab) => {
  const { gateway, main } = await withScript(lab, 'cat >> "$(dirname "$0")/received"');
  await main.prompt("Hello");
  await main.tool("write", { path: "a.txt", content: "MARK_CONTENT" }, {});
  const { event } = capture("command-new");
  await gateway.emit("command:new", { ...event, context: { ...event.context, cfg: { apiKey: "MARK_KEY" } } });
  const received = lab.read("received");
  assertStringIncludes(received, '"event":"reset"');
  assertLacks(received, "MARK_");
});
