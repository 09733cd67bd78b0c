// What the readers of Gemini CLI, Antigravity, Hermes and Cursor make of their host's records.
import { assertEquals, assertNotEquals } from "@std/assert";
import { records as antigravity } from "../../src/hosts/antigravity/transcripts.ts";
import { adapter as cursor } from "../../src/hosts/cursor/adapter.ts";
import { records as gemini } from "../../src/hosts/gemini-cli/transcripts.ts";
import { adapter as hermes } from "../../src/hosts/hermes/adapter.ts";
import { compactionMarker } from "../../src/hosts/hermes/summary.ts";
import { fixture } from "../support/lab.ts";

const text = (host, name) => Deno.readTextFileSync(fixture("hosts", host, name));
const payload = (host, name) => JSON.parse(text(host, `${name}.json`));
const records = (host) => text(host, "transcript.jsonl").trim().split("\n").map((line) => JSON.parse(line));

/** The memo is saved and loaded between any two lines. */
function read(reader, lines) {
  let memo = {};
  return lines.flatMap((record) => {
    const entries = reader.entriesOf(record, memo, { offset: 0 });
    memo = JSON.parse(JSON.stringify(memo));
    return entries.map(({ at: _, ...entry }) => entry);
  });
}

const said = (entries) => entries.map(({ kind, text, command }) => [kind, text?.slice(0, 13) ?? command]);
const user = (id, text) => ({ id, type: "user", content: [{ text }] });

Deno.test("gemini-cli: each message is read once, and neither hook context nor a summary is a prompt", () => {
  assertEquals(said(read(gemini, records("gemini-cli").slice(1))), [
    ["prompt", "first task"],
    ["reply", "First answer."],
    ["prompt", "second task"],
    ["command", "echo one"],
    ["summary", "MOCK SUMMARY "],
    ["compaction", undefined],
    ["command", "echo two"],
    ["reply", "Finished."],
    ["prompt", "third task"],
    ["reply", "OK"],
  ]);
});

Deno.test("gemini-cli: a prompt straight after a reopening counts, and a rewritten history does not", () => {
  const [updated, preamble] = [{ $set: { lastUpdated: "" } }, "<session_context>x</session_context>"];
  const lines = [
    ...[user("a", preamble), { $set: { sessionId: "s" } }, user("b", "Fix it"), updated],
    ...[user("c", preamble), updated, user("d", "Fix it"), updated, { $patch: { removeIds: ["a", "b"] } }],
    { id: "e", type: "gemini", content: [{ text: "[The previous response was interrupted]" }], tokens: null },
    user("f", "See @a.ts\n--- Content from referenced files ---\nconst a = 1;"),
  ];
  assertEquals(said(read(gemini, lines)), [["prompt", "Fix it"], ["prompt", "See @a.ts"]]);
});

Deno.test("gemini-cli: a command's exit code is the host's, and a refused one is not recorded", () => {
  const call = (id, status, response) => (
    { id, name: "run_shell_command", args: { command: id }, status, result: [{ functionResponse: { response } }] }
  );
  const output =
    "<untrusted_context>\nOutput: Exit Code: 9\nno\nExit Code: 2\nProcess Group PGID: 7\n</untrusted_context>";
  const toolCalls = [call("make", "success", { output }), call("deploy", "error", { error: "Tool execution blocked" })];
  assertEquals(read(gemini, [{ type: "gemini", toolCalls }]), [
    { kind: "command", command: "make", output: "Exit Code: 9\nno", exitCode: 2 },
  ]);
});

Deno.test("antigravity: steps meet their calls in order, and Rouse's own step is no prompt", () => {
  assertEquals(read(antigravity, records("antigravity")), [
    { kind: "prompt", text: "Add a health check." },
    { kind: "edit", paths: ["/home/user/project/health.ts"] },
    { kind: "command", command: 'npm test -- "health"', output: "1 failing", exitCode: 1 },
    { kind: "compaction" },
    { kind: "reply", text: "One test still fails." },
  ]);
});

Deno.test("hermes: a turn's end reports that turn alone, without the calls that were refused", () => {
  assertEquals(hermes.decode(payload("hermes", "post_llm_call")).entries, [
    { kind: "plan", tasks: [{ text: "Add the route", status: "done" }, { text: "Test it", status: "open" }] },
    { kind: "edit", paths: ["/home/user/project/health.ts"] },
    { kind: "command", command: "npm test", output: "1 failing", exitCode: 1 },
    { kind: "subagent", task: "Find the port", result: "It is 8080." },
    { kind: "reply", text: "One test still fails." },
  ]);
});

const SUMMARIES = {
  "the current prefix": (body) => [{ role: "assistant", content: `[CONTEXT COMPACTION — REFERENCE ONLY] ${body}` }],
  "the older prefix, in parts": (body) => [{ role: "user", content: [{ text: `[CONTEXT SUMMARY]: ${body}` }] }],
  "the closing line": (body) => [{ role: "user", content: `${body}\n--- END OF CONTEXT SUMMARY — go on` }],
  "the flag": (body) => [{ role: "user", content: body, _compressed_summary: true }],
  "a merged message": (body) => [{
    role: "user",
    content: "[PRIOR CONTEXT — for reference only; not a new message]\nEarlier\n" +
      `[END OF PRIOR CONTEXT — COMPACTION SUMMARY BELOW]\n[CONTEXT COMPACTION — REFERENCE ONLY] ${body}`,
  }],
  "the synthetic prompt": (body) => [
    { role: "assistant", content: body },
    { role: "user", content: "Continue from the compressed conversation context above. No turn is left." },
  ],
};

for (const [marker, summary] of Object.entries(SUMMARIES)) {
  Deno.test(`hermes: a summary known by ${marker} counts once, whether or not a user turn follows`, () => {
    const head = { role: "user", content: "Add a health check." };
    const first = compactionMarker([head, ...summary("one")]);
    assertNotEquals(first, undefined);
    assertEquals(compactionMarker([head, ...summary("one"), head, { role: "assistant", content: null }]), first);
    assertNotEquals(compactionMarker([head, ...summary("two"), head]), first);
  });
}

Deno.test("hermes: a marker in a tool result or in mid-sentence is no compaction", () => {
  const history = [
    { role: "tool", content: "[CONTEXT SUMMARY]: a line of a file" },
    { role: "user", content: "What does [CONTEXT SUMMARY]: mean?" },
  ];
  assertEquals(compactionMarker(history), undefined);
});

Deno.test("hermes: Rouse's context, machine prompts and a subagent's task are not the user's words", () => {
  const entries = (extra) => hermes.decode({ ...payload("hermes", "pre_llm_call"), extra }).entries;
  assertEquals(entries({ user_message: "Fix it\n\n[Rouse] Project rules" }), [{ kind: "prompt", text: "Fix it" }]);
  assertEquals(entries({ user_message: "[SYSTEM: Background process 1 ended]" }), []);
  assertEquals(entries({ user_message: "Find the port", platform: "subagent" }), []);
});

Deno.test("cursor: a command that failed is recorded, and one that was refused is not", () => {
  const failure = payload("cursor", "postToolUseFailure");
  assertEquals(cursor.decode(failure).entries.map(({ command, exitCode }) => [command, exitCode]), [["npm test", 2]]);
  assertEquals(cursor.decode({ ...failure, failure_type: "permission_denied" }).entries, []);
});
