// How much of a piece of work comes back through the installed hooks, over six ways of interrupting it.
import { copySync } from "@std/fs/copy";
import { join } from "../../src/platform/path.ts";
import { Conversation } from "../support/conversation.ts";
import { Lab } from "../support/lab.ts";
import { holdsPhrase, loadScenarios, play } from "../support/scenarios.ts";

const BUDGETS = [6_000, 2_000];
/** Beside the budget, for the rules block and the thread's heading. */
const FRAME = 600;
const WAYS = { "claude-code": ["compact", "switch", "clear", "crash"], "codex": ["compact", "switch"] };

export async function benchRecall(folders) {
  console.log("| Scenarios | Budget | Facts back | Leaks | Missed |\n|---|---|---|---|---|");
  for (const folder of folders.length ? folders : ["recall", "recall-held-out"]) {
    const scenarios = loadScenarios(folder);
    const tallies = BUDGETS.map((budget) => ({ budget, wanted: 0, leaks: 0, missed: [] }));
    for (const scenario of scenarios) {
      await Promise.all(Object.keys(WAYS).map((host) => interrupt(scenario, host, tallies)));
    }
    for (const { budget, wanted, leaks, missed } of tallies) {
      const kinds = Object.entries(Object.groupBy(missed, (kind) => kind)).map(([kind, all]) => `${kind} ${all.length}`)
        .sort();
      const found = wanted - missed.length;
      console.log(
        `| ${folder} (${scenarios.length}) | ${budget} | ${found}/${wanted} = ${
          (100 * found / wanted).toFixed(1)
        }% | ${leaks} | ${kinds.join(", ")} |`,
      );
    }
  }
}

async function interrupt({ steps, expect, forbid }, host, tallies) {
  const lab = new Lab();
  await lab.install("claude-code", "codex", "--only", "rules,thread");
  const talk = new Conversation(lab, host);
  // Prompts reach the thread through the transcript alone, so their hook is spared.
  const fire = talk.fire.bind(talk);
  talk.fire = (event, fields) => event === "UserPromptSubmit" ? undefined : fire(event, fields);
  await talk.start();
  await play(talk, steps);
  const played = join(lab.root, "played");
  copySync(lab.path(".rouse"), played);
  const transcript = Deno.readFileSync(talk.transcript);

  for (const tally of tallies) {
    for (const way of WAYS[host]) {
      lab.remove(".rouse");
      copySync(played, lab.path(".rouse"));
      lab.write(talk.transcript, transcript);
      lab.configure({ thread: { budget: tally.budget } });
      const { context } = await contextAfter(way, talk);
      tally.wanted += expect.length;
      tally.missed.push(
        ...expect.filter(({ text }) => !holdsPhrase(context.slice(0, tally.budget + FRAME), text)).map(({ kind }) =>
          kind
        ),
      );
      tally.leaks += forbid.filter(({ kind, text }) =>
        (context + (kind === "secret" ? lab.stored() : "")).includes(text)
      ).length;
    }
  }
  await lab.dispose();
}

async function contextAfter(way, talk) {
  if (way === "compact") return await talk.compact();
  if (way !== "crash") await talk.end();
  const host = way === "switch" ? Object.keys(WAYS).find((other) => other !== talk.host) : talk.host;
  return await new Conversation(talk.lab, host).start(way === "clear" ? "clear" : "startup");
}
