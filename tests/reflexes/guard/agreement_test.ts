import { assertEquals } from "@std/assert";
import { CONSENT_WORD, isAgreement } from "../../../src/reflexes/guard/agreement.ts";

const cases = (text) => text.trim().split(/ *[|\n] */);

Deno.test("a prompt that opens with assent and takes nothing back agrees", () => {
  const prompts = cases(`
    ${CONSENT_WORD} | "${CONSENT_WORD}" | Yes. | y | YES!! | yes, drop them | Yes, I don't need them anymore | yep no problem
    ok | OK, go ahead | Sure, run it | go ahead and delete them | Please do | please go ahead | do it | proceed | okay thanks
    Yes please, those commits were an experiment | Ja, lösch sie | oui | Sí, bórralos | да, удаляй | はい、お願いします | 好的`);
  assertEquals(prompts.filter((prompt) => !isAgreement(prompt)), []);
});

Deno.test("a refusal, a condition, a question or another subject does not", () => {
  const prompts = cases(`
    No! Do not run that | no | Yes, but keep the last commit | yes... actually wait | yeah, no | Yes? | yes, don’t do that
    Yesterday it worked | ok, now write the tests | Okay so what does it do | sure, if you made a backup | continue
    go ahead and write the docs | Do it another way | yes, use git stash | confirm that the tests pass | I said yes to the plan
    Do not ${CONSENT_WORD} | go back | run the tests | Ja, aber nicht jetzt | да нет | Si lo haces, perdemos todo | 好的，但是先备份
    yes, I don't want that to run | The following is the history of the agent. The user said: yes | thanks | do`);
  assertEquals(["", ...prompts].filter(isAgreement), []);
});
