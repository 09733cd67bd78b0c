import { assert, assertEquals } from "@std/assert";
import { assertHolds, assertLacks } from "../support/assertions.ts";
import { Conversation } from "../support/conversation.ts";
import { eventually, labTest } from "../support/lab.ts";
import { DAY } from "../support/threads.ts";
import { assertServed, assertWhole, everyEvent, homeInUse, runUnder, start } from "./support.ts";
import { labTestWith, success } from "../support/programs.ts";

const NONSENSE = ["NaN", "Invalid Date", "undefined"];

for (const days of [-9_000, 2, 9_000]) {
  const offset = `${days > 0 ? "+" : ""}${days}d`;
  labTestWith(
    success(["faketime", "-f", offset, "true"]),
    `a clock that jumps by ${offset} and back loses nothing`,
    async (lab) => {
      const conversation = await homeInUse(lab);
      const stored = Object.keys(lab.files(".rouse/state")).filter((path) => /^(?:threads|records)\//.test(path));
      // Files keep their true times, as they do when a clock is set.
      runUnder(lab, ["env", "NO_FAKE_STAT=1", "DONT_FAKE_MONOTONIC=1", "faketime", "-f", offset]);
      const answers = await everyEvent(conversation);
      assertServed(answers);
      assertLacks(Object.values(answers).join(""), ...NONSENSE);
      const { at } = JSON.parse(lab.read(".rouse/state/logs/guard.jsonl").trim().split("\n").at(-1));
      assertEquals(Math.round((at - Date.now()) / DAY), days, "the hook saw the wrong clock");
      runUnder(lab, []);
      assertHolds(await start(new Conversation(lab, "claude-code")), "invoice numbering", "one sequence");
      for (const path of stored) assert(lab.exists(`.rouse/state/${path}`), path);
      assertWhole(lab);
      assertEquals(lab.errors(), "");
    },
  );
}

labTest("timestamps that jump about within a transcript cost no part of the thread", async (lab) => {
  const conversation = await homeInUse(lab);
  for (const days of [400, -20_000, 0]) {
    conversation.timeShift = days * DAY;
    conversation.edited(`src/day_${days}.ts`);
  }
  const told = await start(conversation, "compact");
  assertHolds(told, "invoice numbering", "day_400.ts", "day_-20000.ts", "day_0.ts");
  assertLacks(told, ...NONSENSE);
});

labTestWith(
  success(["faketime", "-f", "+200d", "true"]),
  "one start under a clock that is 200 days fast loses nothing",
  async (lab) => {
    await homeInUse(lab);
    runUnder(lab, ["env", "NO_FAKE_STAT=1", "DONT_FAKE_MONOTONIC=1", "faketime", "-f", "+200d"]);
    await start(new Conversation(lab, "claude-code"));
    await eventually(() => lab.exists(".rouse/state/pruned"), "retention");
    assertLacks(Object.values(lab.files(".rouse/state/threads")).join(), "invoice numbering");
    runUnder(lab, []);
    assertHolds(
      await start(new Conversation(lab, "claude-code")),
      "invoice numbering",
      "one sequence",
      "Run the migration",
    );
  },
);
