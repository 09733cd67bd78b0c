// Each folder in fixtures/state is what a release stored in /home/user, with no transcripts. Every later release must
// open it: never regenerate one.
import { assertEquals } from "@std/assert";
import { fingerprint } from "../../src/platform/hash.ts";
import { join } from "../../src/platform/path.ts";
import { findHome } from "../../src/state/home.ts";
import { readLog } from "../../src/state/log.ts";
import { workOf } from "../../src/history/lineage.ts";
import { loadThread } from "../../src/history/thread.ts";
import { forgottenAt } from "../../src/history/tombstones.ts";
import { assertHolds } from "../support/assertions.ts";
import { Conversation } from "../support/conversation.ts";
import { fixture, labTest } from "../support/lab.ts";
import { output } from "../support/threads.ts";
import { hook, start } from "./support.ts";

const OLD_PROJECT = "/home/user/shop";
const TIME = /(?<=":)\d{13}\b/g;

/** Moves the fixture to the lab's paths, and to a minute ago, so that the test does not age. */
function unpack(lab, format = 1) {
  const files = Object.entries(lab.files(fixture("state", `format-${format}`)));
  const shift = Date.now() - 60_000 - Math.max(...files.flatMap(([, text]) => text.match(TIME) ?? []));
  const inJson = (path) => JSON.stringify(path).slice(1, -1);
  const moved = (text) =>
    text.replace(
      /\/home\/user(\/shop)?([\w./-]*)/g,
      (_, inProject, rest) => inJson(join(inProject ? lab.project : lab.home, `.${rest}`)),
    )
      .replace(TIME, (time) => String(Number(time) + shift));
  for (const [path, text] of files) {
    const place = path.replace("rouse/", ".rouse/").replace("claude-settings", ".claude/settings");
    lab.write(place.replace(fingerprint(OLD_PROJECT), fingerprint(lab.project)), moved(text));
  }
  return findHome(lab.path(".rouse"));
}

labTest("format 1: a new conversation gets the thread, its inheritance, note, handoff and heartbeat", async (lab) => {
  unpack(lab);
  const errors = lab.errors();
  assertHolds(
    await start(new Conversation(lab, "claude-code")),
    "Move the invoice numbering to a database sequence.",
    "Never change the orders table.",
    "duplicate invoice number",
    "migration.ts",
    "Numbers come from one sequence.",
    "Run the migration next.",
    "The invoice work is half done.",
  );
  assertEquals(lab.errors(), errors);
});

labTest("format 1: lineage, tombstone and logs are read", (lab) => {
  const home = unpack(lab);
  assertEquals(workOf(home, loadThread(home, "claude-code_second")).lineage, ["claude-code_first"]);
  assertEquals(typeof forgottenAt(home, { conversation: "claude-code_erased", repository: lab.project }), "number");
  assertEquals(["errors", "guard", "voice"].map((name) => readLog(home, name).length), [1, 1, 2]);
});

labTest("format 1: a hold still stands", async (lab) => {
  unpack(lab);
  lab.write("project/AGENTS.md", "");
  const held = Object.assign(new Conversation(lab, "claude-code"), { id: "held" });
  assertHolds(await hook(held, "UserPromptSubmit", { prompt: "Go on." }), "on hold", "is empty");
});

labTest("format 1: the receipt lets uninstall give back the same bytes", async (lab) => {
  unpack(lab);
  const [original] = Object.values(lab.files(".rouse/backups"));
  await output(lab, ["uninstall"]);
  assertEquals(lab.read(".claude/settings.json"), original);
});

labTest("format 2: a new conversation gets all that was stored, and search finds the passages", async (lab) => {
  unpack(lab, 2);
  await lab.install("claude-code");
  assertHolds(
    await start(new Conversation(lab, "claude-code")),
    "Goal: Ship the invoice sequence.",
    "Move the invoice numbering to a database sequence.",
    "Never change the orders table.",
    "duplicate invoice number",
    "migration.ts",
    "Numbers come from one sequence.",
    "Use pnpm.",
    "Be brief.",
    "Run the migration next.",
  );
  assertHolds(await output(lab, ["search", "orders table"]), "Never change");
  assertEquals(lab.errors(), "");
});
