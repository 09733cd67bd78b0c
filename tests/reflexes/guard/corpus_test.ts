import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { CORPUS, explanationFor, RULES, verdictFor } from "../../support/rail.ts";

for (const kind of new Set(CORPUS.map(({ kind }) => kind))) {
  Deno.test(`the rail gives an accepted verdict on every labelled command of the kind ${kind}`, () => {
    const wrong = CORPUS.filter((entry) => entry.kind === kind && !entry.accept.includes(verdictFor(entry.command)));
    assertEquals(wrong, []);
  });
}

Deno.test("every command that the rail offers as a way forward is let through", () => {
  const offered = CORPUS.flatMap(({ command }) => {
    const { rule, reason = "" } = explanationFor(command) ?? {};
    const advice = reason.slice(reason.indexOf(RULES.find(({ name }) => name === rule)?.harm));
    return rule ? advice.split("`").filter((_, index) => index % 2 === 1) : [];
  });
  assert(new Set(offered).size > 30);
  assertEquals(offered.filter((command) => explanationFor(command)), []);
});

Deno.test("advice uses the command's own names", () => {
  const advice = {
    "git branch -D tax-report": "`git branch -d tax-report`",
    "git push -f fork fix/tax": "`git push --force-with-lease fork fix/tax`",
    "git reset --hard HEAD~2": "`git reset --keep 'HEAD~2'`",
    "rm -rf ../notes/": "`mv ../notes ../notes.bak`",
    "restic forget --keep-last 1": "With --dry-run",
  };
  for (const [command, words] of Object.entries(advice)) assertStringIncludes(explanationFor(command).reason, words);
});
