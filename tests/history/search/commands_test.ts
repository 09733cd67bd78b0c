import { assert, assertEquals } from "@std/assert";
import { assertHolds, assertLacks } from "../../support/assertions.ts";
import { Conversation } from "../../support/conversation.ts";
import { labTest } from "../../support/lab.ts";
import { withServer } from "../../support/mcp.ts";
import { secret } from "../../support/secrets.ts";
import { carryOn, found, INVOICE, MIGRATION, past, REDIS } from "./support.ts";

labTest("search finds conversations of any age and agent, and its filters narrow them", async (lab) => {
  await lab.install();
  const redis = past(lab, [REDIS], { daysAgo: 900 });
  const invoice = past(lab, [INVOICE, ["And the cache?", "Users are logged, out of caution."]], { host: "codex" });
  const migration = past(lab, MIGRATION, { daysAgo: 1 });
  const cases = [
    ["why did we give up on redis", [], [redis]],
    ["how did we sort out that weird P1017 glitch", [], [migration]],
    ["evictoins", [], [redis]],
    ['"logged users out"', [], [redis]],
    ['"users logged out"', [], []],
    ["kubernetes ingress cache certificate", [], []],
    ["what did we do yesterday", [], [migration]],
    ["quokka", [], []],
    ["cache", ["--since", "1 year"], [invoice]],
    ["cache", ["--host", "claude-code"], [redis]],
    ["connection cache", ["--file", "schema.prisma"], [migration]],
  ];
  for (const [words, flags, wanted] of cases) {
    assertEquals(await found(lab, words, flags), wanted.map(({ id }) => id), words);
  }
  const { stdout } = await lab.rouse(["search", "P1017"]);
  assertHolds(
    stdout,
    "1. Apply the pending migration.",
    "claude-code",
    "Error: «P1017»: Server",
    "The migration is applied.",
  );
  for (const flags of [["--since", "soon"], ["--limit", "0"]]) {
    const { code, stderr } = await lab.rouse(["search", ...flags, "cache"]);
    assert(code === 2 && stderr.includes(`"${flags[1]}"`), stderr);
  }
});

labTest("a search reads what is new first, and leaves out what was rewound, secret or an escape", async (lab) => {
  await lab.install();
  for (const host of ["claude-code", "codex"]) {
    const talk = past(lab, [REDIS, ["Try the walrus allocator.", "Done."]], { host });
    assertEquals(await found(lab, "walrus", ["--host", host]), [talk.id]);
    talk.rewind();
    carryOn(talk, [[`Use the narwhal \x1b]0;title\x07\x1b[2Jallocator with ${secret("github")}`, "Done."]]);
    assertEquals(await found(lab, "walrus"), []);
  }
  const { stdout } = await lab.rouse(["search", "narwhal"]);
  assertHolds(stdout, "«narwhal» allocator with [redacted]");
  assertLacks(stdout + lab.stored(), "\x1b[2J", "\\u001b", secret("github"));
});

labTest("read is bounded and leads on through the whole conversation", async (lab) => {
  await lab.install();
  const turns = Array.from(
    { length: 6 },
    (_, turn) => [`Question q${turn}.`, `${"Long answer. ".repeat(250)}End e${turn}.`],
  );
  const talk = past(lab, turns);
  const { hits: [hit] } = JSON.parse((await lab.rouse(["search", "--json", "q3"])).stdout);
  const { stdout } = await lab.rouse(["read", hit.read]);
  assertHolds(stdout, "Question q3.", "Earlier: ", "Later: ");
  assert(stdout.length < 6_600);
  let whole = "";
  for (let place = talk.id.slice(0, 8); place;) {
    const { passages, later } = JSON.parse((await lab.rouse(["read", "--json", place])).stdout);
    [whole, place] = [whole + passages.map(({ text }) => text).join(""), later];
  }
  assertEquals(whole, turns.flat().join(""));
  assertHolds((await lab.rouse(["read", `${talk.id}:99`])).stderr, "passages 1 to 18");
});

labTest("why lists the tasks that changed a file, newest first, from any worktree", async (lab) => {
  await lab.install();
  lab.git(lab.project, "worktree", "add", "--quiet", lab.path("linked"));
  past(lab, MIGRATION, { daysAgo: 3 });
  past(lab, [["Rename the tenant column."], (talk) => talk.edited("prisma/schema.prisma")], {
    cwd: lab.path("linked"),
  });
  past(lab, [["Add a fixture."], (talk) => talk.edited("fixtures/schema.prisma")]);
  const { stdout } = await lab.rouse(["why", "--json", "schema.prisma"], { cwd: lab.path("project/prisma") });
  assertEquals(JSON.parse(stdout).changes.map(({ request, reason }) => [request, reason?.slice(0, 16)]), [
    ["Rename the tenant column.", undefined],
    ["Apply the pending migration.", "The pooler drops"],
  ]);
  assertEquals((await lab.rouse(["why", "AGENTS.md"])).code, 2);
});

labTest("projects are apart, in the commands and in the server, and an unregistered one is not stored", async (lab) => {
  const [other, stranger] = [lab.repository("other"), lab.repository("stranger")];
  lab.configure({ projects: { project: { root: lab.project }, other: { root: other } } });
  const own = past(lab, MIGRATION);
  const foreign = past(lab, [REDIS], { cwd: other });
  past(lab, [INVOICE], { cwd: stranger });
  assertHolds((await lab.rouse(["index"], { cwd: stranger })).stdout, "2 conversations in 2 projects");
  assertLacks(lab.stored(), "gapless", "stranger");
  assertEquals([await found(lab, "redis"), await found(lab, "redis", ["--all"])], [[], [foreign.id]]);
  assertHolds((await lab.rouse(["search", "ledger"], { cwd: stranger })).stderr, "not in a registered project");
  await withServer(lab, {}, async (client) => {
    assertHolds(
      await client.say("search", { query: "P1017" }),
      "history to verify",
      `read_history ${own.id.slice(0, 8)}:3`,
    );
    assertHolds(await client.say("read_history", { place: own.id }), "advisory lock");
    assertHolds(await client.say("why", { file: "prisma/schema.prisma" }), "Apply the pending migration.");
    assertHolds(await client.say("search", { query: "redis" }), "Nothing fits");
    assertHolds(await client.say("search", { query: "redis", project: other }), "ERROR");
    assertHolds(await client.say("read_history", { place: foreign.id }), "ERROR No conversation");
  });
});

labTest("the worker keeps up by itself, and with search off nothing is indexed or offered", async (lab) => {
  assertHolds((await lab.install()).stdout, "beyond the transcript's life");
  past(lab, [REDIS]);
  const talk = new Conversation(lab, "claude-code");
  assertHolds((await talk.start()).context, " search WORDS");
  await talk.user(INVOICE[0]);
  await talk.say(INVOICE[1]);
  assertHolds(Object.values(lab.files(".rouse/state/passages")).join(), "evictions", "gapless");

  for (const reflexes of [{ search: false }, { thread: false }]) {
    lab.remove(".rouse/state");
    lab.configure({ reflexes });
    assertLacks((await talk.start()).context, " search WORDS");
    await talk.end();
    assertHolds((await lab.rouse(["index"])).stderr, `reflexes.${Object.keys(reflexes)} is false`);
    assertLacks(lab.stored(), "evictions");
  }
});

labTest("an end keeps the last turns at once, and starts no worker when there are none", async (lab) => {
  await lab.install();
  const talk = new Conversation(lab, "claude-code");
  const lastRun = () => Deno.statSync(lab.path(".rouse/state/index/search/started.json")).ino;
  for (const [prompt, reply] of [REDIS, INVOICE]) {
    await talk.user(prompt);
    await talk.say(reply);
  }
  await talk.end();
  assertHolds(Object.values(lab.files(".rouse/state/passages")).join(), "gapless");
  const before = lastRun();
  await talk.end();
  assertEquals(lastRun(), before);
});
