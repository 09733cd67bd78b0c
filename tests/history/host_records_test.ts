// What the hosts really write: rewinds, chained files, legacy records, screenshots, and words that are not the user's.
import { entriesOf as openClawEntries } from "../../src/hosts/openclaw/entries.ts";
import { assertEquals } from "@std/assert";
import { dirname } from "../../src/platform/path.ts";
import { assertHolds, assertLacks } from "../support/assertions.ts";
import { Conversation, fire } from "../support/conversation.ts";
import { hookTest, labTest } from "../support/lab.ts";
import { play } from "../support/scenarios.ts";
import { output } from "../support/threads.ts";
import { IMPORTER, stepsOf, THEME } from "../support/work.ts";

const WITHDRAWN = [{ user: "Change of plan: drop the orders table." }, { edit: "drop.sql" }, { say: "Dropped it." }];
const NEXT = [{ user: "Now add a header row to the report." }, { edit: "report.ts" }, { say: "The header is in." }];

async function started(lab, host) {
  await lab.install();
  const talk = new Conversation(lab, host);
  await play(talk, stepsOf(IMPORTER));
  return talk;
}

async function assertWithdrawn(talk) {
  await talk.lab.rouse(["worker", "index"]);
  const { context } = await talk.compact();
  assertHolds(context, IMPORTER.goal, IMPORTER.rule, IMPORTER.file, "header row");
  assertLacks(context + talk.lab.stored(), "drop the orders", "drop.sql", "Dropped it");
}

/** Goes on in a new rollout that builds on the first `bytes` of the present one. */
function branchOff(talk, bytes, { id = talk.id, ...meta } = {}) {
  const [base, rollout] = [/[_-]([\da-f-]{36})\.jsonl$/.exec(talk.transcript)[1], crypto.randomUUID()];
  const name = id === talk.id ? `${id}_${rollout}` : id;
  Object.assign(talk, {
    id,
    transcript: talk.lab.write(`.codex/sessions/2026/12/26/rollout-2026-12-26T09-00-00-${name}.jsonl`, ""),
  });
  const history_base = { thread_id: base, end_byte_offset: bytes };
  talk.append({
    type: "session_meta",
    payload: { id, cwd: talk.cwd, history_mode: "paginated", history_base, ...meta },
  });
}

const sizeOf = (talk) => Deno.statSync(talk.transcript).size;

hookTest("claude-code: a rewound turn is gone, though it was folded", async (lab) => {
  const talk = await started(lab, "claude-code");
  const kept = talk.parent;
  await play(talk, WITHDRAWN);
  talk.parent = kept;
  talk.append({ type: "attachment", attachment: { type: "hook_success" } });
  await play(talk, NEXT);
  await assertWithdrawn(talk);
});

labTest("claude-code: the first prompt can be rewound, and a branch within a turn is no rewind", async (lab) => {
  await lab.install();
  const talk = new Conversation(lab, "claude-code");
  await play(talk, WITHDRAWN);
  talk.parent = null;
  await play(talk, stepsOf(IMPORTER));
  const fork = talk.parent;
  talk.edited("parallel.ts");
  talk.parent = fork;
  await play(talk, NEXT);
  await assertWithdrawn(talk);
  assertHolds((await talk.compact()).context, "parallel.ts");
});

hookTest("codex: editing a prompt keeps what came before it, through any number of files", async (lab) => {
  const talk = await started(lab, "codex");
  for (let count = 0; count < 2; count++) {
    const kept = sizeOf(talk);
    await play(talk, WITHDRAWN);
    branchOff(talk, kept);
  }
  await play(talk, NEXT);
  await assertWithdrawn(talk);
  assertEquals(JSON.parse(await output(lab, ["sessions", "--json"])).map(({ id }) => id), [talk.id]);
});

labTest("codex: a fork has its parent's turns up to the fork, once", async (lab) => {
  const talk = await started(lab, "codex");
  const kept = sizeOf(talk);
  await play(talk, WITHDRAWN);
  branchOff(talk, kept, { id: crypto.randomUUID(), forked_from_id: talk.id });
  await talk.start("fork");
  await play(talk, NEXT);
  const { context } = await talk.compact();
  assertEquals(context.split(IMPORTER.rule).length, 2);
  assertLacks(context.split("Other recent")[0], "drop the orders", "drop.sql");
});

labTest("codex: a legacy rollout gives its commands, patches, plan and goal, and forgets a rollback", async (lab) => {
  await lab.install();
  const talk = new Conversation(lab, "codex");
  const event = (type, fields) => talk.append({ type: "event_msg", payload: { type, ...fields } });
  const call = (name, input, report) => {
    const [type, call_id] = [typeof input === "string" ? "custom_tool_call" : "function_call", `call_${++talk.calls}`];
    const given = typeof input === "string" ? { input } : { arguments: JSON.stringify(input) };
    talk.append({ type: "response_item", payload: { type, name, call_id, ...given } });
    talk.append({ type: "response_item", payload: { type: `${type}_output`, call_id, output: report } });
  };
  const patch = (path) => `*** Begin Patch\n*** Update File: ${path}\n*** End Patch`;
  event("user_message", { message: THEME.goal });
  talk.item("Plan", { text: "# Colour tokens\nOne variable for each surface." });
  event("thread_goal_updated", { goal: { objective: IMPORTER.goal, status: "active" } });
  event("user_message", { message: IMPORTER.rule });
  call("apply_patch", patch(IMPORTER.file), JSON.stringify({ output: "Success.", metadata: { exit_code: 0 } }));
  call("apply_patch", patch("refused.ts"), "apply_patch verification failed");
  call("exec_command", { cmd: "npm test" }, "Wall time: 9 seconds\nProcess running with session ID 41\nOutput:\n");
  call("write_stdin", { session_id: 41 }, "Process exited with code 1\nOutput:\nAssertionError: off by one");
  event("user_message", { message: "drop the orders table" });
  await talk.fire("Stop");
  event("thread_rolled_back", { num_turns: 1 });
  const { context } = await talk.compact();
  assertHolds(context, `Goal: ${IMPORTER.goal}`, IMPORTER.rule, "One variable for each surface", "off by one");
  assertHolds(context, `Files edited: ${IMPORTER.file}\n`, "Still failing: npm test (exit 1)");
  assertLacks(context, "drop the orders");
});

labTest("gemini-cli: a rewind drops the message that it names and all after it", async (lab) => {
  const message = (id, type, text) => ({ id, type, content: [{ text }], model: "m" });
  const records = [
    { sessionId: "s", projectHash: "h" },
    ...[message("1", "user", IMPORTER.goal), message("2", "gemini", "Started.")],
    ...[message("3", "user", "drop the orders table"), message("4", "gemini", "Dropped it."), { $rewindTo: "3" }],
    message("5", "user", IMPORTER.rule),
  ];
  const path = lab.write("chat.jsonl", records.map((record) => `${JSON.stringify(record)}\n`).join(""));
  const text = await output(lab, ["reentry", "--session", path, "--depth", "full"]);
  assertHolds(text, IMPORTER.goal, IMPORTER.rule);
  assertLacks(text, "drop the orders", "Dropped it");
});

labTest("a prompt keeps its words beside three screenshots, and so does one with a giant paste", async (lab) => {
  const talk = await started(lab, "claude-code");
  const image = { type: "image", source: { type: "base64", data: "QUJD".repeat(2 << 20) } };
  talk.message("user", [image, image, { type: "text", text: THEME.goal }, image]);
  talk.message("user", `${THEME.rule}\n${'at "frame" (lib\\é.js:1)\n'.repeat(400_000)}`);
  const { context } = await talk.start("compact");
  assertHolds(context, THEME.goal, THEME.rule);
  assertLacks(context, "still being read");
});

labTest("files changed by a shell command are listed, by their real paths, and the host's own are not", async (lab) => {
  const talk = await started(lab, "claude-code");
  Deno.symlinkSync(lab.project, lab.path("link"));
  talk.cwd = lab.path("link");
  talk.edited("src/linked.ts");
  for (const own of [".claude/plans/a.md", ".claude/projects/-x/memory/MEMORY.md", "/tmp/claude-0/x/scratchpad/a.py"]) {
    talk.toolCall("Write", { file_path: lab.path(own) }, "Written.");
  }
  talk.message("assistant", [{ type: "tool_use", id: "t", name: "Bash", input: { command: "sed -i s/a/b/ *.md" } }]);
  const toolUseResult = { bashEditDiff: { changedFiles: [`${talk.cwd}/AGENTS.md`] } };
  talk.message("user", [{ type: "tool_result", tool_use_id: "t", content: "" }], { toolUseResult });
  assertHolds((await talk.compact()).context, `Files edited: AGENTS.md, src/linked.ts, ${IMPORTER.file}\n`);
});

labTest("a transcript path that leads nowhere leaves the known file in use", async (lab) => {
  const talk = await started(lab, "claude-code");
  await talk.user(THEME.goal);
  const transcript_path = `${dirname(talk.transcript)}-moved/${talk.id}.jsonl`;
  const { context } = await fire(lab, talk.host, talk.payload("SessionStart", { source: "compact", transcript_path }));
  assertHolds(context, THEME.goal, IMPORTER.rule);
});

labTest("what the host adds to the user's words is left out", async (lab) => {
  const talk = await started(lab, "claude-code");
  const refusal = "The user doesn't want to proceed with this tool use. To go on, the user said:\n";
  talk.toolCall("Bash", { command: "make" }, `${refusal}no disk cache here\n\nNote: a remark of the host's.`, true);
  await talk.user("Operation stopped by hook: another session is active");
  await talk.user(
    "Implement the following plan:\n\n# Retry queue\nUse a heap.\n\nIf you need specific details from before x",
  );
  const { context } = await talk.compact();
  assertHolds(context, "no disk cache here", "Retry queue", "Use a heap.");
  assertLacks(context, "remark of the host", "stopped by hook", "specific details");

  const codex = new Conversation(lab, "codex");
  await codex.user(
    "<codex_delegation><source_thread_id>7</source_thread_id><input>Add the export job.</input></codex_delegation>",
  );
  assertHolds((await codex.compact()).context, "Goal: Add the export job.\n");
});

labTest("the heartbeat gives an outcome, and marks the conversation that a /clear carries on", async (lab) => {
  const cleared = await started(lab, "claude-code");
  const other = new Conversation(lab, "codex");
  await play(other, [{ user: THEME.goal }, { edit: THEME.file }, { say: "The theme follows the system setting now." }]);
  await cleared.end("clear");
  const { context } = await new Conversation(lab, "claude-code").start("clear");
  assertHolds(context, `Goal: ${IMPORTER.goal}`, 'outcome: "The theme follows the system setting now."');
  assertHolds(/^.*the work in the thread/m.exec(context)[0], "Claude Code");
});

Deno.test("what OpenClaw stores for a refused prompt is not the user's", () => {
  const kinds = (text) => openClawEntries({ role: "user", text }, "/").map(({ kind }) => kind);
  assertEquals(kinds("Your message could not be sent: On hold. (blocked by rouse)"), []);
  assertEquals(kinds("Your message could not be sent: why do I see this?"), ["prompt"]);
});
