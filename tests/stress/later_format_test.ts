import { assertEquals } from "@std/assert";
import { assertHolds } from "../support/assertions.ts";
import { labTest } from "../support/lab.ts";
import { assertServed, everyEvent, homeInUse, hook, working } from "./support.ts";

/** Makes all that is stored look as if a later release had written it long ago. */
function fromTheFuture(lab) {
  for (const [path, text] of Object.entries(lab.files(".rouse/state"))) {
    const file = lab.write(`.rouse/state/${path}`, text.replace(/"format": ?\d/g, '"format":9'));
    Deno.utimeSync(file, new Date(0), new Date(0));
  }
  return lab.files(".rouse/state");
}

function assertUntouched(lab, before) {
  const after = lab.files(".rouse/state");
  assertEquals(Object.keys(before).filter((path) => after[path] !== before[path]), []);
}

labTest("every hook serves beside state from a later release, and leaves it untouched", async (lab) => {
  const conversation = await homeInUse(lab);
  const before = fromTheFuture(lab);
  conversation.edited("src/more.ts");
  assertServed(await everyEvent(conversation));
  await hook(conversation, "UserPromptSubmit", { prompt: "rouse unblock" });
  assertServed(await everyEvent(working(lab)));
  assertUntouched(lab, before);
});

labTest("retention erases old state of its own format only", async (lab) => {
  await homeInUse(lab);
  lab.write(".rouse/state/journals/hermes_a.journal", '{"format":1,"kind":"prompt","text":"Hello"}\n');
  lab.write(".rouse/state/logs/new.jsonl", '{"format":1,"at":5}\nA line of a kind to come.\n');
  lab.write(".rouse/state/new/kind.json", '{\n  "kind": "new",\n  "format":1\n}\n');
  const before = fromTheFuture(lab);
  const own = lab.write(".rouse/state/threads/old.json", '{"format":1}\n');
  Deno.utimeSync(own, new Date(0), new Date(0));
  assertEquals((await lab.rouse(["worker", "prune"])).code, 0);
  assertUntouched(lab, before);
  assertEquals(lab.exists(own), false);
});

labTest("install and uninstall change nothing when the receipt is from a later release", async (lab) => {
  await lab.install("claude-code");
  lab.write(".rouse/install.json", lab.read(".rouse/install.json").replace('"format":1', '"format":2'));
  const before = lab.files();
  for (const args of [["install", "codex"], ["uninstall", "claude-code"]]) {
    const { code, stderr } = await lab.rouse(args);
    assertEquals(code, 1);
    assertHolds(stderr, "install.json", "later release");
  }
  assertEquals(lab.files(), before);
});
