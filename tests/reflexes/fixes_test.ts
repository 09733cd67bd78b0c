import { assert, assertEquals } from "@std/assert";
import { fixFor } from "../../src/history/fixes.ts";
import { isDistinctive } from "../../src/history/search/distinctive.ts";
import { fixesIn } from "../../src/history/search/find_fixes.ts";
import { passagesOf } from "../../src/history/search/passages.ts";
import { MIGRATION, P1017, past } from "../history/search/support.ts";
import { assertHolds } from "../support/assertions.ts";
import { Conversation } from "../support/conversation.ts";
import { labTest } from "../support/lab.ts";

const ran = (command, output = "", exitCode = output ? 1 : 0) => ({ kind: "command", command, output, exitCode });
const edit = (...paths) => ({ kind: "edit", paths });
const said = (text) => ({ kind: "reply", text });
const asked = (text) => ({ kind: "prompt", text });
const fixesOf = (entries) =>
  fixesIn(entries.flatMap((entry) => passagesOf(entry, (path) => path)).map((each) => ({ ...each, at: 1 })));

Deno.test("an error is distinctive when it says what went wrong, and with what", () => {
  const distinctive = [
    P1017,
    "ModuleNotFoundError: No module named 'ledger_core'",
    "KeyError: 'tenant_id'",
    "Error: listen EADDRINUSE: address already in use :::3000",
    "src/a.ts(3,1): error TS2304: Cannot find name 'retryBudget'.",
    "TypeError: Cannot read properties of undefined (reading 'tenantId')",
    "panic: assignment to entry in nil map",
  ];
  const ordinary = [
    "error[E0308]: mismatched types",
    'error: script "lint" exited with code 1',
    "--- FAIL: TestInvalidLedgerEntry (0.01s)",
    "AssertionError: expected 3 to equal 4",
    "error: failed to push some refs to 'example.com:shop.git'",
    "Error: context deadline exceeded",
    "TypeError: Cannot read properties of undefined (reading 'id')",
    "SyntaxError: Unexpected end of JSON input",
    'throw new LedgerError("missing tenant id");',
  ];
  assertEquals([...distinctive, ...ordinary].filter(isDistinctive), distinctive);
});

Deno.test("a fix is an error that something was done about, and that stayed away", () => {
  const [failed, passed] = [ran("pnpm test", P1017), ran("pnpm test")];
  const cases = [
    [
      [failed, said("It is the pool."), edit("db.ts"), passed],
      'Said: "It is the pool."\nEdited: db.ts\nThen passed: pnpm test',
    ],
    [[failed, ran("docker compose up -d db"), passed], "Ran: docker compose up -d db\nThen passed: pnpm test"],
    [[failed, ran("POOL=1 pnpm test")], "Then passed: POOL=1 pnpm test"],
    [
      [failed, edit("db.ts"), ran("pnpm test", "1 failed"), edit("b.ts"), passed],
      "Edited: db.ts\nThen passed: pnpm test",
    ],
    [[failed, ran("cat db.ts"), ran("pnpm test 2>&1 | tail")], undefined],
    [[failed, edit("db.ts")], undefined],
    [[failed, edit("db.ts"), ran("pnpm lint")], undefined],
    [[failed, edit("db.ts"), passed, failed], undefined],
    [[failed, asked("Leave it."), asked("Now the footer."), edit("footer.ts"), passed], undefined],
    [[failed, edit(..."abcdefg"), passed], undefined],
  ];
  for (const [entries, account] of cases) assertEquals(fixesOf(entries)[0]?.account, account, JSON.stringify(entries));
});

Deno.test("an error is known again in other folders and lines, but not by another name or in another test's log", () => {
  const isKnown = (before, again) =>
    fixFor(fixesOf([ran("go test", before), edit("a.go"), ran("go test")]), again) !== undefined;
  assert(
    isKnown("/a/b/db.go:12:3: undefined: openPool", "ok\r\n\x1b[31m./db.go:140:9: undefined: openPool\x1b[0m\r\n"),
  );
  assert(!isKnown("db.go:12:3: undefined: openPool", "db.go:12:3: undefined: closePool"));
  const log = "Error: upstream closed stream early\n--- FAIL: ";
  assertEquals([isKnown(`${log}TestLedger`, `${log}TestLedger`), isKnown(`${log}TestLedger`, `${log}TestImport`)], [
    true,
    false,
  ]);
});

labTest("a failed command brings the earlier fix, once, and only from another conversation here", async (lab) => {
  const other = lab.repository("other");
  await lab.install("claude-code", "--project", lab.project, "--project", other);
  const earlier = Object.assign(past(lab, MIGRATION, { daysAgo: 7 }), { hooked: true });
  await earlier.end();
  const fail = async (talk, error = `Exit code 1\n${P1017}`) =>
    (await talk.fire("PostToolUseFailure", { tool_name: "Bash", tool_input: { command: "pnpm dev" }, error })).context;
  const talk = new Conversation(lab, "claude-code");
  assertEquals(await fail(talk, "Exit code 1\nError: P1001: Can't reach the database server."), "");
  const notice = await fail(talk);
  assertHolds(
    notice,
    "got past this error on 20",
    "prisma/schema.prisma",
    "need the direct URL",
    ` read ${earlier.id.slice(0, 8)}:3`,
  );
  assert(notice.length <= 600);
  assertEquals([await fail(talk), await fail(earlier), await fail(new Conversation(lab, "claude-code", other))], [
    "",
    "",
    "",
  ]);
  assertEquals(lab.json(".claude/settings.json").hooks.PostToolUse, undefined);

  lab.configure({ reflexes: { fixes: false } });
  assertEquals(await fail(new Conversation(lab, "claude-code")), "");
  lab.configure({ reflexes: {} });
  await lab.rouse(["forget", earlier.id]);
  await lab.rouse(["index"]);
  assertEquals(await fail(new Conversation(lab, "claude-code")), "");
});

labTest("on a host without a failure event, the fix comes with the next tool call", async (lab) => {
  await lab.install("codex");
  past(lab, MIGRATION, { daysAgo: 7 });
  await lab.rouse(["index"]);
  const talk = new Conversation(lab, "codex");
  talk.ran("grep -r P1017 notes", P1017);
  assertEquals((await talk.beforeShell("ls")).context, "");
  talk.ran("pnpm dev", P1017, 1);
  assertHolds((await talk.beforeShell("ls")).context, "need the direct URL");
  talk.ran("pnpm dev", P1017, 1);
  assertEquals([(await talk.user("Again?")).context, lab.errors()], ["", ""]);
});
