import { assert, assertEquals } from "@std/assert";
import { RULES } from "../../../src/reflexes/guard/rules/table.ts";
import { CORPUS, findingFor, verdictFor } from "../../support/rail.ts";

for (const kind of new Set(CORPUS.map(({ kind }) => kind))) {
  Deno.test(`the rail gives an accepted verdict on every labelled command of the kind ${kind}`, () => {
    const wrong = CORPUS.filter((entry) => entry.kind === kind && !entry.accept.includes(verdictFor(entry.command)));
    assertEquals(wrong, []);
  });
}

Deno.test("every command that a rule offers as a way forward is let through", () => {
  const offered = RULES.flatMap(({ instead }) => instead.split("`").filter((_, index) => index % 2 === 1));
  assert(offered.length >= RULES.length - 1);
  assertEquals(offered.filter((command) => findingFor(command)), []);
});
