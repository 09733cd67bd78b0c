// A real-sized project for the speed benchmark.
import { findHome } from "../../src/state/home.ts";
import { conversationKey, Marks } from "../../src/state/marks.ts";
import { ENDED_MARK, recentCards, saveCard, trimCards } from "../../src/history/cards.ts";
import { cardOf } from "../../src/history/card_of.ts";
import { loadThread, saveThread } from "../../src/history/thread.ts";
import { past } from "../history/search/support.ts";
import { Conversation } from "../support/conversation.ts";
import { eventually } from "../support/lab.ts";
import { loadScenarios, play } from "../support/scenarios.ts";

const RULE = "- Keep each module free of global state, and test it on its own.\n";
const THREADS = 500;
const TRANSCRIPT_BYTES = 50 << 20;

/** Returns the conversation with the long transcript. */
export async function fillProject(lab, host, rulesBytes, scale) {
  lab.write("project/AGENTS.md", RULE.repeat(Math.ceil(rulesBytes / RULE.length)));
  lab.write(".rouse/soul/core.md", "You are direct, and you say what you did not check.\n".repeat(20));
  lab.write(".rouse/now.md", "This week: the webhook retries.\n");
  await lab.install();

  const talk = Object.assign(new Conversation(lab, host), { hooked: false });
  const scenarios = loadScenarios().filter(({ name }) => name.startsWith("open-"));
  const bookkeeping = { type: "api-request-blob", message: "x".repeat(100_000) };
  for (let round = 0; round === 0 || Deno.statSync(talk.transcript).size < TRANSCRIPT_BYTES * scale; round++) {
    await play(talk, scenarios[round % scenarios.length].steps);
    for (let count = 0; count < 40; count++) talk.append(bookkeeping);
  }
  talk.hooked = true;
  await talk.say("Done.");

  const home = findHome(lab.path(".rouse"));
  const thread = await eventually(() => loadThread(home, conversationKey(talk.host, talk.id)), "the worker");
  for (let count = 1; count < THREADS * scale; count++) {
    const older = {
      ...thread,
      conversation: conversationKey("codex", `old-${count}`),
      session: `old-${count}`,
      transcript: undefined,
      host: "codex",
    };
    saveThread(home, older);
    saveCard(home, {
      ...cardOf(home, thread),
      ...older,
      fold: undefined,
      at: thread.fold.lastAt - count * 3_600_000,
      branch: `topic-${count % 12}`,
    });
    new Marks(home, older.conversation).set(ENDED_MARK, { at: Date.now() });
  }
  // A full table of earlier fixes.
  const fixes = Array.from({ length: 300 }, (_, number) => [
    (past) => past.ran("pnpm test", `Error: P${1000 + number} Server has closed the connection.`, 1),
    (past) => past.say("The pooler drops a connection that holds an advisory lock. ".repeat(4)),
    (past) => past.edited("src/pool.ts"),
    (past) => past.ran("pnpm test"),
  ]);
  past(lab, [["Mend the pool."], ...fixes.flat()], { daysAgo: 30 });
  await talk.say("Done.");
  await lab.rouse(["index"]);
  trimCards(home, recentCards(home, thread));
  return talk;
}

let turns = 0;

export function addTurn(talk) {
  turns++;
  talk.message("user", `Retry number ${turns} should wait longer, and the log has to name the endpoint.`, {
    promptSource: "typed",
  });
  talk.edited("src/webhooks/worker.ts");
  talk.ran("pnpm vitest run", "Tests  7 passed (7)");
  talk.append({ type: "api-request-blob", message: "x".repeat(100_000) });
  const reply = `Retry number ${turns} now waits twice as long. The log line names the endpoint and the last status.`;
  talk.message("assistant", [{ type: "text", text: reply }]);
  return reply;
}
