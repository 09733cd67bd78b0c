import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { shareIn } from "../../src/hook/duplicates.ts";

const SETS = { installed: ["rules:1", "rules:2", "thread"], team: ["rules", "thread"], byHand: [""] };

function arrive(log, fields) {
  const at = log.length * 10;
  log.push({ at, since: at, event: "e", rank: 0, hasProject: true, isOpening: true, id: at, ...fields });
  return shareIn(log, log.at(-1));
}

Deno.test("in any order of arrival, one whole set answers each of several like events", () => {
  const eventsOf = (sets) => {
    const entries = sets.flatMap((set) => SETS[set].map((part) => ({ set, part })));
    return fc.array(fc.shuffledSubarray(entries, { minLength: entries.length }), { minLength: 1, maxLength: 4 });
  };
  const property = fc.property(fc.subarray(Object.keys(SETS), { minLength: 1 }).chain(eventsOf), (events) => {
    const log = [];
    for (const entries of events) {
      assertEquals(
        entries.filter((entry) => arrive(log, entry) === "all"),
        entries.filter(({ set }) => set === entries[0].set),
      );
    }
  });
  fc.assert(property, { seed: 15, numRuns: 200 });
});

Deno.test("a set that knows no project leaves the project's parts to the first that does", () => {
  const log = [];
  const arrivals = [{ set: "installed", hasProject: false }, { set: "team" }, { set: "byHand" }];
  assertEquals(arrivals.map((fields) => arrive(log, fields)), ["all", "project", "none"]);
});

Deno.test("the same command line in two files answers once, but two like tool calls are both judged", () => {
  const [opening, tool] = [true, false].map((isOpening) => {
    const log = [];
    return [arrive(log, { at: 50, since: 0, isOpening }), arrive(log, { at: 60, since: 5, isOpening })];
  });
  assertEquals([opening, tool], [["all", "none"], ["all", "all"]]);
});
