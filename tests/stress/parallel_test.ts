import { assertEquals } from "@std/assert";
import { findHome } from "../../src/state/home.ts";
import { appendLog, readLog } from "../../src/state/log.ts";
import { assertHolds } from "../support/assertions.ts";
import { BOTH_HOSTS } from "../support/conversation.ts";
import { labTest } from "../support/lab.ts";
import { assertWhole, reply, riskyCall, RULE, start, working } from "./support.ts";

labTest("32 conversations at once each get their own thread back, and no note or log line is lost", async (lab) => {
  await lab.install();
  // A log that is due for rotation, so that all 32 race for that too.
  const old = `${JSON.stringify({ format: 1, at: Date.now(), rule: "earlier" })}\n`.repeat(8_000);
  lab.write(".rouse/state/logs/guard.jsonl", old);
  const names = Array.from({ length: 32 }, (_, n) => `table_${n}_rows`);
  const conversations = names.map((name, n) =>
    working(lab, `Add an index to ${name} so that the report loads quickly.`, { host: BOTH_HOSTS[n % 2] })
  );
  await Promise.all(conversations.map(async (conversation, n) => {
    assertHolds(await riskyCall(conversation), '"deny"');
    await reply(conversation);
    const told = await start(conversation, "compact");
    assertHolds(told, RULE, `Goal: Add an index to ${names[n]}`);
    assertEquals((await lab.rouse(["note", "decision", `Index ${names[n]} by date.`])).code, 0);
  }));
  assertEquals(lab.errors(), "");
  assertWhole(lab);
  assertEquals(Object.keys(lab.files(".rouse/state/threads")).length, 32);
  assertHolds((await lab.rouse(["note", "list"])).stdout, ...names);
  assertEquals(readLog(findHome(lab.path(".rouse")), "guard").length, 8_032);
});

labTest("a log is not rotated while another process is at it, and is again after that one was killed", (lab) => {
  const home = findHome(lab.path(".rouse"));
  const append = (n) => appendLog(home, "test", { n }, 10);
  append(1);
  const lock = lab.write(".rouse/state/logs/test.jsonl.lock", "");
  append(2);
  assertEquals(Object.keys(lab.files(".rouse/state/logs")).sort(), ["test.jsonl", "test.jsonl.lock"]);
  Deno.utimeSync(lock, new Date(0), new Date(0));
  append(3);
  append(4);
  assertEquals(Object.keys(lab.files(".rouse/state/logs")).sort(), ["test.1.jsonl", "test.jsonl"]);
  assertEquals(readLog(home, "test").map(({ n }) => n), [1, 2, 3, 4]);
});

labTest("a long log line that is still being written is not taken for one that was cut short", async (lab) => {
  const write = () =>
    new Promise((done) => {
      const worker = new Worker(import.meta.resolve("../support/log_writer.ts"), { type: "module" });
      worker.onmessage = done;
      worker.postMessage({ home: { state: lab.path("state") }, count: 500 });
    });
  await Promise.all([write(), write(), write()]);
  assertEquals(lab.read("state/logs/busy.jsonl").trimEnd().split("\n").length, 1_500);
});
