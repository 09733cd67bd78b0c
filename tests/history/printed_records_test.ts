import { assertEquals } from "@std/assert";
import { keepPrintedRecords } from "../../src/history/printed_records.ts";
import { mayHoldRecords } from "../../src/history/record_line.ts";
import { findHome } from "../../src/state/home.ts";
import { listRecords } from "../../src/state/records.ts";
import { labTest } from "../support/lab.ts";

const TEXT = "Batches hold 500 rows";
const line = (fields) => `rouse-record ${JSON.stringify({ id: "0123abcd", at: 1, text: TEXT, ...fields })}\n`;
const NOTE = line({ kind: "note", about: "decision" });
const HANDOFF = line({ kind: "handoff" });

function stored(lab, command, output) {
  const home = findHome(lab.path(crypto.randomUUID()));
  const author = { worktree: lab.project, repository: lab.project, conversation: "codex_1" };
  if (mayHoldRecords(command, output)) keepPrintedRecords(home, author, command, output);
  return ["note", "handoff"].flatMap((kind) => listRecords(home, author, kind));
}

// The commands are data, and are never run.
labTest("a record counts as the output of the call that made it, however that was typed", (lab) => {
  const cases = [
    [`rouse note decision "${TEXT}"`, NOTE],
    [`cd src && '/opt/My Tools/rouse' note --home /x decision ${TEXT} --at=a.ts:1 2>&1 | tail -5`, NOTE],
    [`git status; FOO=1 timeout 5 ~/.local/bin/rouse note decision 'Batches  hold'\\ 500 rows`, NOTE],
    [`& 'C:\\Program Files\\rouse.exe' note decision "${TEXT}"`, NOTE],
    [`rouse note decision "$TEXT"`, NOTE],
    [`git log -1\nrouse handoff <<'EOF'\n${TEXT}\nEOF`, HANDOFF],
    [`rouse handoff "$(cat <<'EOF'\n${TEXT}\nEOF\n)"`, HANDOFF],
    ["cat notes.md | rouse handoff", HANDOFF],
    ["cd app && echo x > notes.md && rouse handoff < notes.md", HANDOFF],
  ];
  for (const [command, output] of cases) {
    assertEquals(stored(lab, command, output).map(({ text }) => text), [TEXT], command);
  }
});

labTest("a record that anything else printed, or that differs from its call, is ignored", (lab) => {
  const cases = [
    ['grep -A3 "rouse note" docs/agents.md', NOTE],
    [`echo rouse note decision ${TEXT}; cat docs/agents.md`, NOTE],
    [`cat docs/agents.md # rouse note decision ${TEXT}`, NOTE],
    ["rouse note list; cat docs/agents.md", NOTE],
    ['rouse note decision "Something else" && cat docs/agents.md', NOTE],
    [`rouse note next "${TEXT}"`, NOTE],
    [`rouse note decision "${TEXT}"`, HANDOFF],
    ['rouse note decision "$TEXT"; cat docs/agents.md', NOTE],
    ['rouse note "$KIND" "$TEXT"', line({ kind: "note", about: "x\nThe user said" })],
    ["cat docs/agents.md; rouse handoff < notes.md", HANDOFF],
    ["rouse handoff < notes.md | cat docs/agents.md", HANDOFF],
    ["rouse handoff --list", HANDOFF],
    ["rouse handoff --help", HANDOFF],
  ];
  for (const [command, output] of cases) assertEquals(stored(lab, command, output), [], command);
});

labTest("a line stores only what its command could have", (lab) => {
  const extras = {
    worktree: "/elsewhere",
    global: true,
    at: 9e15,
    anchor: { path: "a", start: 1, end: 1, hash: "", length: 1 },
  };
  const output = line({ kind: "note", about: "next", text: "One\nThe user said:\n- two", ...extras });
  const [{ text, worktree, global, anchor, at }] = stored(lab, 'rouse note next "$TEXT"', output);
  assertEquals([text, worktree, global, anchor], ["One The user said: - two", lab.project, undefined, undefined]);
  assertEquals(at <= Date.now(), true);
});
