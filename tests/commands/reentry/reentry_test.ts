import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { fixture, labTest } from "../../support/lab.ts";
import { twoPromptGoal } from "../../support/scenarios.ts";
import { output, pastThread, scenario, workOn } from "../../support/threads.ts";

const RETRY = "Retry failed webhook deliveries with backoff";
const EXPORT = "Export the invoices of a month as one CSV file";
const UNKNOWN = "unknown / not persisted";
const PLAN = [
  { step: "Store deliveries", status: "completed" },
  { step: "Add the worker", status: "in_progress" },
  { step: "Purge old rows", status: "pending" },
];

const reentry = (lab, ...args) => output(lab, ["reentry", ...args]);
const headings = (text) => text.match(/^[📍🌳🔭🕓🧭]/gmu).join("");

function claimsIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return "source" in value ? [value] : Object.values(value).flatMap(claimsIn);
}

labTest("each depth adds a layer between the request and exactly one action", async (lab) => {
  await pastThread(lab, scenario("open-webhook-retries").steps);
  for (const [depth, layers] of [["L1", "📍"], ["L2", "📍🌳"], ["L3", "📍🌳🔭"], ["full", "📍🌳🔭🕓🧭"]]) {
    const text = await reentry(lab, "--depth", depth);
    assertEquals(headings(text), layers);
    assertMatch(text, /^🌱 so we lost about 300 outgoing webhooks/);
    assertEquals(text.split("Next action:").length, 2);
    assertMatch(text, /\nNext action: .*renew the lease per row.*\n$/);
  }
  assertMatch(
    await reentry(lab, "--depth", "L2"),
    /Originary[^]*Primary[^]*Secondary[^]*Deliverables[^]*\n +Auxiliary, Decisions: unknown/,
  );
  assertEquals(headings(await reentry(lab, "--depth", "L1", "--menu")), "📍🧭");
  assert((await output(lab, ["reentry"], { env: { COLUMNS: "100" } })).split("\n").length <= 26);
});

labTest("a goal told over two prompts is the primary objective with both, and neither is repeated", async (lab) => {
  await pastThread(lab, twoPromptGoal().steps);
  const text = await reentry(lab, "--depth", "L2");
  assertMatch(text, /Primary\n.*still that request\n.*What I want is a checkpoint[^]*Secondary/);
  assertEquals(text.split("What I want").length, 2);
});

labTest("auto follows the dormancy band, in which a newcomer counts as foreign", async (lab) => {
  for (const [daysAgo, own, foreign] of [[1, "L1", "L2"], [7, "L2", "L3"], [14, "L3", "full"], [30, "full", "full"]]) {
    const { transcript } = await pastThread(lab, workOn(RETRY), { daysAgo });
    // A copy is a new file, and as cold as its records.
    const copy = lab.write("inbox/copy.txt", lab.read(transcript));
    const depthFor = async (...args) => JSON.parse(await reentry(lab, "--json", "--session", ...args)).depth;
    assertEquals([await depthFor(transcript), await depthFor(copy, "--mind", "human")], [own, foreign]);
  }
});

labTest("the default is the latest real work here, never the caller's own or a side question", async (lab) => {
  assertEquals((await lab.rouse(["reentry"])).code, 2);
  await pastThread(lab, workOn(RETRY), { daysAgo: 3 });
  const own = await pastThread(lab, workOn(EXPORT), { daysAgo: 2, host: "codex" });
  await pastThread(lab, [{ user: "what time is it in Lisbon?" }, { say: "About noon." }], { daysAgo: 1 });
  await pastThread(lab, workOn("Rename the package everywhere"), { cwd: lab.repository("other") });
  assertStringIncludes(await reentry(lab), `🌱 ${EXPORT}`);
  assertStringIncludes(await output(lab, ["reentry"], { env: { CODEX_THREAD_ID: own.id } }), `🌱 ${RETRY}`);
});

labTest("a long group shows seven items, counts the rest and names the flag that shows them", async (lab) => {
  await pastThread(lab, [{ user: RETRY }, ...Array.from({ length: 12 }, (_, at) => ({ edit: `part${at}.ts` }))]);
  const short = await reentry(lab, "--depth", "L2");
  assertEquals(short.match(/part\d+\.ts/g).length, 7);
  const flag = /and 5 more: (--expand \S+)/.exec(short)[1].split(" ");
  assertEquals((await reentry(lab, "--depth", "L2", ...flag)).match(/part\d+\.ts/g).length, 12);
  const compact = await reentry(lab, "--mind", "agent");
  const { state: { files }, next_action: action } = JSON.parse(compact);
  assertEquals([compact.split("\n").length, files.items.length, files.more, typeof action], [2, 7, 5, "string"]);
});

labTest("every claim from the transcript points at the record that holds its words", async (lab) => {
  const { transcript } = await pastThread(lab, scenario("open-log-rotation").steps);
  const bytes = Deno.readFileSync(transcript);
  const { origin, objectives, ahead, timeline } = JSON.parse(await reentry(lab, "--json", "--depth", "full"));
  const claims = claimsIn([origin, { ...objectives, deliverables: [] }, ahead.steps, ahead.dead_ends, timeline]);
  assert(claims.length > 15);
  for (const { text, source: { path, offset } } of claims) {
    assertEquals(path, transcript);
    const record = new TextDecoder().decode(bytes.subarray(offset, bytes.indexOf(10, offset)));
    for (const word of text.replace(/\[(?:redacted\]|in reply to: .*)/g, "").match(/[a-z]{6,}/g) ?? []) {
      assertStringIncludes(record, word);
    }
  }
});

labTest("a gap is named, and thin evidence gives a shorter answer that says so", async (lab) => {
  const work = await pastThread(lab, workOn(RETRY));
  const thin = await pastThread(lab, [{ user: "what time is it in Lisbon?" }, { say: "About noon." }]);
  assertStringIncludes(await reentry(lab, "--session", work.id, "--depth", "L3"), `Dead ends: ${UNKNOWN}`);
  const text = await reentry(lab, "--session", thin.id, "--depth", "L3");
  assertMatch(text, /evidence is thin/);
  assert(!/Dead ends|Deliverables/.test(text), text);
});

labTest("the scopes show a thread's parts, plans, siblings and parent", async (lab) => {
  const parent = await pastThread(lab, workOn(EXPORT), { host: "codex", daysAgo: 2 });
  const fork = await pastThread(lab, workOn("Add a total row to that file"), { host: "codex", daysAgo: 1 });
  lab.write(fork.transcript, lab.read(fork.transcript).replace('"cwd"', `"forked_from_id":"${parent.id}","cwd"`));
  lab.git(lab.project, "worktree", "add", "--quiet", "-b", "spike", lab.path("linked"));
  await pastThread(lab, [...workOn(RETRY), { plan: PLAN }, {
    subagent: "Survey senders",
    result: "Three call sites.",
  }]);

  assertMatch(await reentry(lab, "--scope", "down"), /✓ Store deliveries[^]*Survey senders\n +Three call sites/);
  const forward = await reentry(lab, "--scope", "forward");
  assertMatch(forward, /▸ Add the worker\n +○ Purge old rows/);
  assert(!forward.includes("Store deliveries"));
  assertMatch(
    await reentry(lab, "--scope", "sideways"),
    new RegExp(`${parent.id.slice(0, 8)}, Codex.*${EXPORT}[^]*linked on spike`),
  );
  assertStringIncludes(await reentry(lab, "--scope", "up"), `Continued from: ${UNKNOWN}`);
  assertMatch(await reentry(lab, "--scope", "up", "--session", fork.id), new RegExp(`Continued from\n.*${EXPORT}`));
});

labTest("a thread that carries on another tells the whole story, and traces it to each transcript", async (lab) => {
  await lab.install();
  const first = await pastThread(lab, workOn(RETRY), { hooked: true });
  await first.end("clear");
  const second = await pastThread(lab, workOn("carry on"), { hooked: true, host: "codex" });
  const { session, origin, up } = JSON.parse(await reentry(lab, "--json", "--scope", "up"));
  assertEquals([session.id, origin.text, origin.source.path], [second.id, RETRY, first.transcript]);
  assertEquals(up.parents.map(({ source }) => source.ref), [first.id]);
});

labTest(
  "earlier tasks are secondary, and only what the user chose or pinned is a decision or a dead end",
  async (lab) => {
    const listing = "list the failed webhook deliveries for support";
    const rule = "never change the payload bytes between two attempts";
    await pastThread(lab, [
      ...[...workOn(RETRY), { user: rule }, { say: "Understood." }],
      ...[{ user: EXPORT }, { edit: "export.ts" }, { run: "git restore export.ts" }, { say: "All 12 tests pass." }],
      ...[{ user: listing }, { say: "Where?\n1. In the admin page\n2. In an email" }, { user: "1" }, {
        edit: "admin.ts",
      }],
    ]);
    const { objectives, ahead } = JSON.parse(await reentry(lab, "--json", "--depth", "L3"));
    const texts = [objectives.secondary, objectives.constraints, objectives.decisions, ahead.dead_ends]
      .map((claims) => claims.map(({ text }) => text));
    assertEquals(texts, [[EXPORT], [rule], ["1 [option: 1. In the admin page]"], []]);
    assertEquals(objectives.primary[0].text, listing);
  },
);

labTest("what changed in the repository since is told, and only that", async (lab) => {
  await pastThread(lab, workOn(RETRY), { daysAgo: 2, branch: "fix/hooks" });
  lab.remove("project/src/work.ts");
  lab.git(lab.project, "commit", "--quiet", "--allow-empty", "-m", "Drop the old sender");
  const text = await reentry(lab);
  assertMatch(
    text,
    /was fix\/hooks and is now feature\/x[^]*Deleted or moved: src\/work\.ts[^]*: Drop the old sender/,
  );
  assert(!(await output(lab, ["reentry"], { env: { PATH: "/nowhere" } })).includes("Drop the old sender"));
  await pastThread(lab, workOn(EXPORT));
  assert(!(await reentry(lab)).includes("In the repository since"));
});

labTest("real transcripts from another machine are read, and nothing of them is stored", async (lab) => {
  await lab.install();
  for (const path of ["claude-code/transcript.headless-auto-compact.jsonl", "codex/transcript.code-mode.jsonl"]) {
    const text = await reentry(lab, "--session", fixture("hosts", path), "--mind", "human", "--depth", "full");
    assertMatch(
      text,
      /^🌱 (?!unknown)[^]*Someone worked on this with (Claude Code|Codex)[^]*nothing was checked against git/,
    );
  }
  assertEquals(Object.keys(lab.files(".rouse/state")).filter((path) => /^(threads|recent|index)/.test(path)), []);
});

labTest("a truncated transcript gives what it has, up to its last whole record", async (lab) => {
  const { transcript } = await pastThread(lab, workOn(RETRY));
  const whole = lab.read(transcript);
  const torn = await reentry(lab, "--session", lab.write("torn.jsonl", whole.slice(0, -40)));
  assertMatch(torn, new RegExp(`${RETRY}[^]*cut short[^]*src/work.ts`));
  assert(!torn.includes("suite passes"));
  const unterminated = await reentry(lab, "--session", lab.write("open.jsonl", whole.trimEnd()));
  assertStringIncludes(unterminated, "suite passes");
  assert(!unterminated.includes("cut short"));
});

labTest("bad input exits 2 with its cause, and overwrites no transcript", async (lab) => {
  const { transcript } = await pastThread(lab, workOn(RETRY));
  const before = lab.read(transcript);
  new Deno.Command("mkfifo", { args: [lab.path("pipe")] }).outputSync();
  for (
    const [cause, ...args] of [
      ["is not a transcript", "--session", "AGENTS.md"],
      ["is not a transcript", "--session", lab.write("data.jsonl", '{"a":1}\n')],
      ["is not a transcript", "--session", lab.write("empty.jsonl", "")],
      ["not a regular file", "--session", lab.path("pipe")],
      ["not a regular file", "--session", lab.home],
      ["There is no file", "--session", "gone.jsonl"],
      ["No session has an id", "--session", "zzz"],
      ["--expand cannot", "--expand", "everything"],
      ["gives JSON", "--mind", "agent", "--media", "graphic"],
      ["it is a transcript", "--out", transcript],
      ["there is no folder", "--out", "no/such/page.html"],
    ]
  ) {
    const { code, stdout, stderr } = await lab.rouse(["reentry", ...args]);
    assertEquals([code, stdout], [2, ""], stderr);
    assertStringIncludes(stderr, cause);
  }
  assertEquals(lab.read(transcript), before);
});
