import { assert, assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "@std/assert";
import { logReply, readCore } from "../../../src/reflexes/voice/log.ts";
import { Conversation } from "../../support/conversation.ts";
import { eventually, hookTest, labTest } from "../../support/lab.ts";
import { secret } from "../../support/secrets.ts";
import { gushing, plain } from "./replies.ts";
import { briefing, installOnly, passDays, turnsTaken } from "../../support/upkeep.ts";

const CORE = ".rouse/soul/core.md";
const LOG = ".rouse/state/logs/voice.jsonl";
const SCORED = ".rouse/state/voice/scored.json";
const BASELINE = ".rouse/state/voice/baseline.json";
const VOICE = 'You are terse. Never say "Great question". No emoji.\n';

/** Logs many replies at once, a minute apart, without a process for each. */
function replied(lab, texts) {
  if (!lab.exists(CORE)) lab.write(CORE, VOICE);
  const home = { state: lab.path(".rouse/state") };
  for (const text of texts) {
    logReply(home, readCore(lab.path(CORE)), text, { repository: lab.project, conversation: "c" });
  }
  const spaced = logged(lab).map((record) =>
    record.spaced ? record : { ...record, at: lab.clock = (lab.clock ?? 1e12) + 60_000, spaced: true }
  );
  lab.write(LOG, spaced.map((record) => `${JSON.stringify(record)}\n`).join(""));
}

const logged = (lab) => lab.read(LOG).trim().split("\n").map((line) => JSON.parse(line));

async function drift(lab, ...flags) {
  const { code, stdout, stderr } = await lab.rouse(["drift", "--json", ...flags]);
  return { code, stderr, ...JSON.parse(stdout) };
}

/** A judge that is given the request as `request`, and prints what `expression` gives. */
function useJudge(lab, expression) {
  const script = `const request = await new Response(Deno.stdin.readable).json(); console.log(${expression})`;
  lab.configure({ drift: { command: [Deno.execPath(), "eval", script] } });
}

hookTest("replies of parallel conversations are logged whole and redacted, and the hook says nothing", async (lab) => {
  lab.write(CORE, VOICE);
  await installOnly(lab, "voice");
  const texts = [0, 1, 2, 3].map((index) => `Reply ${index} has ${secret("github")}. ${"Long. ".repeat(3000)}The end.`);
  const answers = await Promise.all(
    texts.map((text, index) => new Conversation(lab, index % 2 ? "codex" : "claude-code").say(text)),
  );
  assertEquals(answers.flatMap(({ outputs }) => outputs), []);
  assertEquals(new Set(logged(lab).map(({ conversation }) => conversation)).size, 4);
  for (const { text, repository } of logged(lab)) {
    assertMatch(text, /^Reply \d has \[redacted\]\. [^]{5000,6000}The end\.$/);
    assertEquals(repository, lab.project);
  }
  assertEquals([lab.errors(), lab.exists(".rouse/state/daily")], ["", false]);
});

labTest("nothing is logged without a soul core, outside a project, or for a subagent", async (lab) => {
  await installOnly(lab, "voice");
  const conversation = new Conversation(lab, "claude-code");
  await conversation.say("No core yet.");
  assertEquals((await lab.rouse(["drift"])).code, 2);
  lab.write(CORE, "<!-- A starter, not filled in. -->\n");
  await conversation.say("No voice yet.");
  assertEquals((await lab.rouse(["drift"])).code, 2);
  lab.remove(CORE);
  lab.write(".assistant/soul/core.md", VOICE);
  await new Conversation(lab, "claude-code", lab.repository("elsewhere")).say("Not registered.");
  await conversation.fire("Stop", { agent_id: "a1", last_assistant_message: "From a subagent." });
  await conversation.say("This one counts.");
  assertEquals(logged(lab).map(({ text }) => text), ["This one counts."]);
  assertEquals((await drift(lab)).verdict, "too few replies");
});

labTest("a steady log stays quiet", async (lab) => {
  await installOnly(lab, "voice");
  replied(lab, plain(60));
  const { code, stdout } = await lab.rouse(["drift"]);
  assertEquals(code, 0);
  assertMatch(stdout, /^Steady[^]*Trend:[^]*2 bans[^]*cannot see meaning/);
  await briefing(lab);
  await eventually(() => lab.exists(SCORED), "the worker");
  assertEquals([await briefing(lab), lab.errors()], ["", ""]);
});

hookTest("a drifting log is one line in the next briefing, once, and is scored at most daily", async (lab) => {
  await installOnly(lab, "voice");
  replied(lab, [...plain(30), ...gushing(20).map((text) => `Great question! ${text}`)]);
  assertEquals(await briefing(lab), "");
  await eventually(() => lab.exists(SCORED), "the worker");
  const lines = (await Promise.all([briefing(lab), briefing(lab, "codex"), briefing(lab)])).filter(Boolean);
  assertEquals([lines.length, turnsTaken(lab, "drift")], [1, 1]);
  assertMatch(lines[0], /^\[Rouse\] Voice drift: 20 of the last 20 .*"Great question".*more exclamation marks.*$/);

  replied(lab, plain(20, "recovered"));
  Deno.utimeSync(lab.path(BASELINE), 0, 0);
  passDays(lab, 1);
  await briefing(lab);
  await eventually(() => lab.json(SCORED).verdict === "steady", "the next day's scoring");
  assert(Deno.statSync(lab.path(BASELINE)).mtime > 0, "Retention would erase a baseline that is in use");
  assertEquals([await briefing(lab), lab.errors()], ["", ""]);
});

labTest("forgetting a project erases its replies and all that was worked out from them", async (lab) => {
  await installOnly(lab, "voice");
  replied(lab, [...plain(30), ...gushing(20)]);
  await briefing(lab);
  await eventually(() => lab.exists(SCORED), "the worker");
  assertEquals(Object.keys(lab.files(".rouse/state/voice")).length, 3);
  await lab.rouse(["forget", "--project", lab.project]);
  assertEquals([lab.exists(LOG), lab.exists(".rouse/state/voice"), await briefing(lab)], [false, false, ""]);
});

labTest("rouse drift shows the trend and the replies responsible, as harmless text", async (lab) => {
  replied(lab, [...plain(30), ...gushing(19), `\x1b[2JGreat question! ${gushing(5).join(" ")}`]);
  const { code, trend, responsible } = await drift(lab);
  assertEquals([code, trend.map(({ distance }) => distance > 2)], [1, [false, false, false, true, true]]);
  assert(responsible.length > 10 && responsible.every(({ text }) => text.includes("!") || text.includes("might")));
  const { stdout } = await lab.rouse(["drift"]);
  assertMatch(stdout, /^Drifting[^]*Replies responsible:\n.*emoji/);
  assert(!stdout.includes("\x1b"));
  assertEquals((await lab.rouse(["drift"])).stdout, stdout);
});

labTest("the baseline outlives the log's rotation, until it is replaced or the core is edited", async (lab) => {
  lab.write(CORE, "You are terse.");
  replied(lab, plain(40));
  await drift(lab);
  const home = { state: lab.path(".rouse/state") };
  for (let count = 0; count < 800; count++) logReply(home, { id: "other" }, "word ".repeat(1200), {});
  assertNotMatch(lab.stored(), /cache key/);
  assert(lab.stored().length < 4.1 * 2 ** 20);

  replied(lab, gushing(40));
  assertEquals((await drift(lab)).verdict, "drifting");
  await drift(lab, "--accept");
  replied(lab, gushing(20, "more"));
  assertEquals((await drift(lab)).verdict, "steady");
  lab.write(CORE, "You are  terse.\r\n");
  assertEquals((await drift(lab)).sample, 20);
  lab.write(CORE, "You are warm.");
  assertEquals((await drift(lab)).sample, 0);
});

labTest("drift.command judges with hooks off, and its words never reach a briefing", async (lab) => {
  await installOnly(lab, "voice");
  replied(lab, [...plain(14), ...Array(6).fill("Odd.")]);
  useJudge(
    lab,
    `"Here:", JSON.stringify({ scores: request.replies.map(({ id, text }) =>
      ({ id, drift: +(text === "Odd."), reason: "off=" + Deno.env.get("ROUSE_OFF") + " " + request.core })) })`,
  );
  const { code, scorer, responsible } = await drift(lab);
  assertEquals([code, scorer, responsible.length], [1, "drift.command", 6]);
  assertMatch(responsible[0].reasons[0], /^off=1 You are terse/);
  assertEquals((await drift(lab, "--built-in")).scorer, "built-in");
  await briefing(lab);
  await eventually(() => lab.exists(SCORED), "the worker");
  const line = await briefing(lab);
  assertStringIncludes(line, "6 of the last 20 replies are out of voice");
  assertNotMatch(line + lab.stored(), /off=/);
});

labTest("a judge that fails is named, and the built-in score stands in", async (lab) => {
  replied(lab, plain(20));
  useJudge(lab, `JSON.stringify({ scores: [{ id: 1, drift: 0 }] })`);
  const partial = await drift(lab);
  assertEquals([partial.code, partial.scorer, partial.verdict], [1, "built-in", "steady"]);
  assertStringIncludes(partial.stderr, "no score from 0 to 1 for reply 2");
  lab.configure({ drift: { command: [lab.path("no-such-judge")] } });
  assertStringIncludes((await drift(lab)).stderr, "drift.command could not start");
});
