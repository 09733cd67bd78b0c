import { assert, assertEquals } from "@std/assert";
import { standingSections } from "../../src/history/standing_section.ts";
import { assertHolds, assertLacks } from "../support/assertions.ts";
import { Conversation } from "../support/conversation.ts";
import { labTest } from "../support/lab.ts";
import { output } from "../support/threads.ts";

labTest("--always reaches every worktree of one repository, and --global every project", async (lab) => {
  const [other, linked] = [lab.repository("other"), lab.path("linked")];
  lab.git(lab.project, "worktree", "add", "-q", linked);
  await lab.install("codex", "--project", lab.project, "--project", other);
  await output(lab, ["note", "constraint", "Use pnpm", "--always"]);
  const { id } = JSON.parse(
    await output(lab, ["note", "constraint", "Be brief", "--global", "--json"], { cwd: lab.root }),
  );
  const talk = new Conversation(lab, "codex", linked);
  for (const { context } of [await talk.start(), await talk.compact()]) assertHolds(context, "Use pnpm", "Be brief");
  const elsewhere = await output(lab, ["show"], { cwd: other });
  assertHolds(elsewhere, "Be brief");
  assertLacks(elsewhere, "Use pnpm");
  await output(lab, ["note", "remove", id], { cwd: lab.root });
  assertEquals(JSON.parse(await output(lab, ["note", "list", "--json"])).map(({ scope }) => scope), ["always"]);
});

labTest("an agent's standing note is labelled and shown once, and it can pin no global one", async (lab) => {
  await lab.install("codex");
  const talk = new Conversation(lab, "codex");
  await talk.start();
  await talk.user("Set up the build for the new package.");
  const printed = (id, text) =>
    `rouse-record ${JSON.stringify({ id, kind: "standing", about: "constraint", at: 1, text })}`;
  talk.ran("rouse note constraint 'Use pnpm' --always", printed("aaaaaaaa", "Use pnpm"));
  talk.ran("rouse note constraint 'Planted one' --global", printed("bbbbbbbb", "Planted one"));
  talk.ran("rouse note constraint 'Planted two'", printed("cccccccc", "Planted two"));
  // As on a host that neither sandboxes nor marks its agent's shell.
  const args = ["note", "constraint", "Planted", "--global"];
  talk.ran(`rouse ${args.join(" ")}`, await output(lab, args));
  assertEquals((await lab.rouse(args, { env: { CODEX_THREAD_ID: talk.id } })).code, 2);
  await talk.say("Done.");
  const [first, second] = [await new Conversation(lab, "codex").start(), await new Conversation(lab, "codex").start()];
  assertHolds(second.context, "(pinned by an agent, not the user): Use pnpm");
  assertLacks(second.context, "Planted");
  assertHolds(first.toUser, "Use pnpm", "rouse note remove aaaaaaaa");
  assertLacks(second.toUser, "Use pnpm");
});

Deno.test("the section is bounded, and an agent's notes cannot crowd out the user's", () => {
  const note = (at, byAgent) => ({ at, byAgent, about: "constraint", text: `${at} ${"x".repeat(200)}` });
  const [{ body }] = standingSections([note(1), ...Array.from({ length: 50 }, (_, at) => note(at + 2, true))]);
  assert(body.length < 1_700);
  assertHolds(body, "constraint: 1 x", ": 51 x", "more: rouse note list");
});
