import { assert, assertEquals } from "@std/assert";
import { PRIVATE_MOUNT, runUnder } from "../../stress/support.ts";
import { assertHolds, assertLacks } from "../../support/assertions.ts";
import { Conversation } from "../../support/conversation.ts";
import { labTest } from "../../support/lab.ts";
import { labTestWith, LINUX, POSIX, success } from "../../support/programs.ts";
import { carryOn, found, INVOICE, past, REDIS } from "./support.ts";

const register = (lab, more) => lab.configure({ projects: { project: { root: lab.project } }, ...more });
const stateFiles = (lab, pattern) =>
  Object.keys(lab.files(".rouse/state")).filter((path) => pattern.test(path)).map((path) => `.rouse/state/${path}`);

labTest("passages outlive the transcript for the retention period, counted from when it went", async (lab) => {
  register(lab, { thread: { retentionDays: 7 } });
  const [gone, staying] = [past(lab, [REDIS], { daysAgo: 400 }), past(lab, [INVOICE], { daysAgo: 400 })];
  const pruneAfter = async (days) => {
    const then = new Date(Date.now() - days * 86_400_000);
    for (const path of stateFiles(lab, /passages/)) Deno.utimeSync(lab.path(path), then, then);
    await lab.rouse(["worker", "prune"]);
  };
  await lab.rouse(["index"]);
  lab.remove(gone.transcript);
  await pruneAfter(30);
  await lab.rouse(["worker", "index"]);
  await pruneAfter(6);
  assertEquals(await found(lab, "redis"), [gone.id]);
  await pruneAfter(8);
  assertLacks(lab.stored(), "evict");
  assertHolds(lab.stored(), "gapless");
  assertEquals([await found(lab, "redis"), await found(lab, "ledger")], [[], [staying.id]]);
});

labTest(
  "forget takes a conversation's words from passages, index and forks, with or without transcripts",
  async (lab) => {
    register(lab);
    for (const keepsTranscripts of [true, false]) {
      const parent = past(lab, [REDIS], { daysAgo: keepsTranscripts ? 2 : 1 });
      const fork = carryOn(Object.assign(await parent.fork(), { hooked: false }), [INVOICE]);
      assertEquals((await found(lab, "evictions")).sort(), [parent.id, fork.id].sort());
      if (!keepsTranscripts) { for (const { transcript } of [parent, fork]) lab.remove(transcript); }
      assertHolds((await lab.rouse(["forget", parent.id])).stdout, "Forgot 1 conversation");
      assertLacks(lab.stored(), "evict", "session cache");
      assertEquals([await found(lab, "evictions"), (await found(lab, "ledger"))[0]], [[], fork.id]);
      assertLacks(lab.stored(), "evict", "session cache");
    }
    await lab.rouse(["forget", "--project", "."]);
    await lab.rouse(["index"]);
    assertLacks(lab.stored(), "ledger");
  },
);

labTest("a thread whose transcript went before it was indexed is still found", async (lab) => {
  await lab.install();
  lab.configure({ reflexes: { search: false } });
  const talk = new Conversation(lab, "codex");
  await talk.user(REDIS[0]);
  await talk.say(REDIS[1]);
  lab.remove(talk.transcript);
  lab.configure({ reflexes: {} });
  assertEquals(await found(lab, "evictions"), [talk.id]);
});

labTest("the conversations of a repository that has been replaced are not found", async (lab) => {
  register(lab);
  const talk = past(lab, [REDIS]);
  assertEquals(await found(lab, "redis"), [talk.id]);
  Deno.renameSync(lab.project, lab.path("aside"));
  lab.write("project/README.md", "Another one.\n");
  lab.repository("project");
  assertEquals(await found(lab, "redis"), []);
  lab.remove("project");
  Deno.renameSync(lab.path("aside"), lab.project);
  assertEquals(await found(lab, "redis"), [talk.id]);
});

labTest("the conversations of a moved repository follow it, and not the next one at its old path", async (lab) => {
  const [old, moved] = [lab.repository("code/shop"), lab.path("code/store")];
  lab.configure({ projects: { code: { root: lab.path("code") } } });
  const talk = past(lab, [REDIS], { cwd: old });
  assertEquals(await found(lab, "redis", [], { cwd: old }), [talk.id]);
  Deno.renameSync(old, moved);
  assertEquals(await found(lab, "redis", [], { cwd: moved }), [talk.id]);
  lab.write("code/shop/README.md", "Another one.\n");
  await lab.rouse(["index"], { cwd: lab.repository("code/shop") });
  assertEquals([await found(lab, "redis", [], { cwd: old }), await found(lab, "redis", [], { cwd: moved })], [[], [
    talk.id,
  ]]);
});

labTest("damage to any file is mended by the next search", async (lab) => {
  register(lab);
  const [redis, invoice] = [past(lab, [REDIS]), past(lab, [INVOICE, ["Thanks.", "Welcome."]])];
  await lab.rouse(["index"]);
  const damages = [(bytes) => bytes.slice(0, -9), (bytes) => bytes.fill(0, bytes.length >> 1)];
  for (const pattern of [/segment$/, /manifest|owners/, /passages$/]) {
    for (const damage of damages) {
      const paths = stateFiles(lab, pattern);
      assert(paths.length > 0);
      for (const path of paths) lab.write(path, damage(Deno.readFileSync(lab.path(path))));
      assertEquals(await found(lab, "evictions"), [redis.id], String(pattern));
    }
  }
  // Without a transcript, the sound lines are kept.
  lab.remove(invoice.transcript);
  const [path] = stateFiles(lab, new RegExp(invoice.id));
  lab.write(path, lab.read(path).slice(0, -9));
  assertEquals(await found(lab, "ledger"), [invoice.id]);
});

labTestWith(POSIX, "writers that overlap or are killed lose nothing, and segments stay few", async (lab) => {
  register(lab);
  const talks = Array.from({ length: 30 }, (_, number) => past(lab, [[`Ticket t${number}.`, "Done. ".repeat(3_000)]]));
  for (let round = 0; round < 10; round++) {
    carryOn(talks[0], [[`Round r${round}.`, "Done."]]);
    const options = { args: ["index"], cwd: lab.project, env: lab.env, clearEnv: true, stdout: "null", stderr: "null" };
    const killed = round < 4 ? new Deno.Command(lab.binary, options).spawn() : undefined;
    const searching = found(lab, `r${round}`);
    await Promise.race([searching, new Promise((done) => setTimeout(done, 100 + 40 * round))]);
    await Promise.try(() => killed?.kill("SIGKILL")).catch(() => {});
    await killed?.status;
    assertEquals(await searching, [talks[0].id]);
  }
  assertEquals([await found(lab, "r0 r9"), await found(lab, "t29")], [[talks[0].id], [talks[29].id]]);
  assert(lab.json(stateFiles(lab, /manifest.json$/)[0]).segments.length < 10);
});

labTestWith(success(PRIVATE_MOUNT), "where nothing can be written, a search still finds old and new", async (lab) => {
  register(lab);
  const talk = past(lab, [REDIS]);
  await lab.rouse(["index"]);
  carryOn(talk, [["Try the walrus allocator.", "Done."]]);
  const fresh = past(lab, [INVOICE]);
  const script = 'mount --bind "$1" "$1" && mount -o remount,bind,ro "$1" && shift && exec "$@"';
  runUnder(lab, [...PRIVATE_MOUNT.slice(0, 3), "sh", "-c", script, "sh", lab.path(".rouse")]);
  assertEquals(await found(lab, "evictions walrus ledger"), [talk.id, fresh.id]);
  assertHolds((await lab.rouse(["index"])).stderr, "cannot be written");
  assertLacks(lab.stored(), "walrus");
});

labTestWith(LINUX, "a writer that is overtaken puts no older passages back", async (lab) => {
  register(lab);
  const talk = past(lab, Array.from({ length: 500 }, () => ["Go on.", "Done. ".repeat(1_000)]));
  const options = { args: ["index"], cwd: lab.project, env: lab.env, clearEnv: true, stdout: "null", stderr: "null" };
  const slow = new Deno.Command(lab.binary, options).spawn();
  const isReading = () => {
    try {
      return [...Deno.readDirSync(`/proc/${slow.pid}/fd`)].some(({ name }) =>
        Deno.readLinkSync(`/proc/${slow.pid}/fd/${name}`) === talk.transcript &&
        Number(/\d+/.exec(Deno.readTextFileSync(`/proc/${slow.pid}/fdinfo/${name}`))) > 1_500_000
      );
    } catch {
      return false;
    }
  };
  while (!isReading() && stateFiles(lab, /\.passages$/).length === 0) await new Promise((done) => setTimeout(done, 2));
  slow.kill("SIGSTOP");
  // If it got as far as writing, it may hold the lock.
  if (!isReading()) slow.kill("SIGCONT");
  carryOn(talk, [REDIS]);
  await lab.rouse(["index"]);
  lab.remove(talk.transcript);
  await Promise.try(() => slow.kill("SIGCONT")).catch(() => {});
  await slow.status;
  assertEquals(await found(lab, "evictions"), [talk.id]);
  assertEquals(lab.read(stateFiles(lab, /\.passages$/)[0]).split("Go on.").length - 1, 501); // And the title.
});
