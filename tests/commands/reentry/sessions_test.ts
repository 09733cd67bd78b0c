import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { join } from "../../../src/platform/path.ts";
import { fixture, labTest } from "../../support/lab.ts";
import { secret } from "../../support/secrets.ts";
import { output, pastThread, workOn } from "../../support/threads.ts";

const RETRY = "Retry failed webhook deliveries with backoff";
const EXPORT = "Export the invoices of a month as one CSV file";
const LOGIN = "Let people sign in with a passkey on the login page";

const goals = async (lab, ...args) => JSON.parse(await output(lab, ["sessions", "--json", ...args])).map((t) => t.goal);

function copyAs(lab, thread, id, folder = "copies") {
  return lab.write(`.claude/projects/${folder}/${id}.jsonl`, lab.read(thread.transcript).replaceAll(thread.id, id));
}

labTest("sessions lists a repository's threads across hosts and worktrees, newest first", async (lab) => {
  const linked = lab.path("linked");
  lab.git(lab.project, "worktree", "add", "--quiet", "-b", "csv", linked);
  const retry = await pastThread(lab, workOn(RETRY), { daysAgo: 9, branch: "fix/hooks" });
  await pastThread(lab, workOn(EXPORT), { daysAgo: 3, host: "codex", cwd: linked });
  await pastThread(lab, workOn(LOGIN), { cwd: lab.repository("other/project") });
  await pastThread(lab, [], { host: "codex" });

  const [heading, ...rows] = (await output(lab, ["sessions"])).trimEnd().split("\n");
  assertMatch(heading, /^ID +AGE +AGENT +BRANCH +GOAL$/);
  assertEquals(rows.length, 2);
  assertMatch(rows[0], new RegExp(`3 days ago +codex +- +${EXPORT}`));
  assertMatch(rows[1], new RegExp(`^${retry.id.slice(0, 8)} +9 days ago +claude-code +fix/hooks +${RETRY}`));
  assertEquals(await goals(lab, "--all"), [LOGIN, EXPORT, RETRY]);
  assertEquals(await goals(lab, "WEBHOOK", "fix/"), [RETRY]);
  assertEquals(await goals(lab, "codex"), [EXPORT]);
  const none = await lab.rouse(["sessions", "passkey"]);
  assertEquals([none.code, none.stdout], [2, ""]);
  assertStringIncludes(none.stderr, "--all");
});

labTest("a thread whose goal changed is listed by that goal, and still found by its first request", async (lab) => {
  await pastThread(lab, [...workOn(RETRY), { user: EXPORT }, { edit: "export.ts" }, {
    user: "thanks, thats all done",
  }]);
  assertEquals(await goals(lab, "webhook"), [EXPORT]);
});

labTest("the index holds nothing that was said in a thread that Rouse does not store", async (lab) => {
  const token = secret("github");
  await pastThread(lab, workOn(`${RETRY}, using ${token}`));
  for (const _ of ["first scan", "from the index"]) assertEquals(await goals(lab), [`${RETRY}, using [redacted]`]);
  assertStringIncludes(lab.stored(), '"positions":[{"offset":0}]');
  assert(!/webhook|ghp_/.test(lab.stored()));
});

labTest("the index follows transcripts that change or vanish, and a damaged one is rebuilt", async (lab) => {
  const [first, second] = [await pastThread(lab, workOn(RETRY)), await pastThread(lab, workOn(EXPORT))];
  assertEquals(await goals(lab), [EXPORT, RETRY]);
  lab.remove(second.transcript);
  first.branch = "fix/renamed";
  await first.say("Moved to a new branch.");
  assertStringIncludes(await output(lab, ["sessions"]), "fix/renamed");
  assert(!lab.stored().includes(second.id));
  lab.write(".rouse/state/index/unstored.json", '{"format":1,"rows":[7,{"path":null}]}');
  assertEquals(await goals(lab), [RETRY]);
});

labTest("only a first scan shows progress, and every id shown is enough to resolve", async (lab) => {
  const thread = await pastThread(lab, workOn(RETRY));
  for (let count = 100; count < 250; count++) copyAs(lab, thread, `0190aaaa-${count}0-7000-8000-000000000000`);
  assertMatch((await lab.rouse(["sessions"])).stderr, /^Reading new transcripts: \d+ of 151\n/);
  const ids = (await output(lab, ["sessions"])).match(/^0190\S+/gm);
  assertEquals(new Set(ids).size, 150);
  assertStringIncludes(await output(lab, ["resolve", ids[0]]), ids[0]);
});

labTest("a stored thread outlives its transcript", async (lab) => {
  await lab.install();
  const thread = await pastThread(lab, workOn(RETRY), { hooked: true });
  lab.remove(thread.transcript);
  assertEquals(await goals(lab), [RETRY]);
  assertMatch(await output(lab, ["reentry", "--session", thread.id]), new RegExp(`${RETRY}[^]*transcript is gone`));
  const resolved = await lab.rouse(["resolve", thread.id]);
  assertEquals([resolved.code, resolved.stdout], [2, ""]);
});

labTest("a forgotten thread does not come back, even once its project is gone", async (lab) => {
  await lab.install();
  const thread = await pastThread(lab, workOn(RETRY), { daysAgo: 1, hooked: true });
  const other = lab.repository("other");
  await pastThread(lab, workOn(LOGIN), { daysAgo: 2, cwd: other });
  assertEquals(await goals(lab, "--all"), [RETRY, LOGIN]);
  await output(lab, ["forget", "--project", "."]);
  assertEquals(await goals(lab, "--all"), [LOGIN]);
  assert(!lab.stored().includes("webhook"));
  lab.remove(lab.project);
  for (const args of [["sessions", "--all"], ["reentry", "--session", thread.transcript, "--depth", "full"]]) {
    const said = await output(lab, args, { cwd: other });
    assert(!/webhook|work\.ts/.test(said), said);
  }
});

labTest("resolve passes a path through, finds an id on any host, and never guesses", async (lab) => {
  const [claude, codex] = [
    await pastThread(lab, workOn(RETRY)),
    await pastThread(lab, workOn(RETRY), { host: "codex" }),
  ];
  const twins = ["zz11", "zz11-b", "zz12"].map((id) => copyAs(lab, claude, id));
  assertEquals(await output(lab, ["resolve", "./AGENTS.md"]), "./AGENTS.md\n");
  assertEquals(await output(lab, ["resolve", claude.id]), `${claude.transcript}\n`);
  assertEquals(await output(lab, ["resolve", codex.id.slice(0, 8)]), `${codex.transcript}\n`);
  assertEquals(await output(lab, ["resolve", "zz11"]), `${twins[0]}\n`);

  const several = await lab.rouse(["resolve", "zz1"]);
  assertEquals([several.code, several.stdout], [2, ""]);
  for (const path of twins) assertStringIncludes(several.stderr, path);
  for (const given of ["zz9", "*", "", join(lab.project, "missing.jsonl")]) {
    const { code, stdout } = await lab.rouse(["resolve", given]);
    assertEquals([code, stdout], [2, ""], given);
  }
});

labTest("a Gemini CLI chat is listed, resolved and re-entered like any other", async (lab) => {
  const chat = Deno.readFileSync(fixture("hosts", "gemini-cli", "transcript.jsonl"));
  const path = lab.write(".gemini/tmp/project/chats/session-2026-12-25T02-50-82085fe8.jsonl", chat);
  lab.write(".gemini/tmp/project/.project_root", lab.project);
  assertMatch(await output(lab, ["sessions"]), /\n82085fe8 .* gemini-cli .* task\n$/);
  assertEquals(await output(lab, ["resolve", "82085fe8"]), `${path}\n`);
  assertMatch(await output(lab, ["reentry"]), /Gemini CLI[^]*third task/);
});
