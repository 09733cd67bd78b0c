// A FIFO, a folder or a loop of links where a file should be. A hang fails by the time limit around each run.
import { assert, assertEquals } from "@std/assert";
import { dirname } from "../../src/platform/path.ts";
import { assertHolds, assertLacks } from "../support/assertions.ts";
import { Conversation } from "../support/conversation.ts";
import { everyEvent, homeInUse, hook, reply, RULE, runUnder, start, working } from "./support.ts";
import { labTestWith, success } from "../support/programs.ts";

const ODDITIES = {
  "FIFO": (path) => assert(new Deno.Command("mkfifo", { args: [path] }).outputSync().success),
  "folder": (path) => Deno.mkdirSync(path),
  "loop of links": (path) => Deno.symlinkSync(path, path),
};
const PATIENCE = ["timeout", "60"];
const USER_FILES = [
  ".rouse/context.json",
  ".rouse/hooks/session_start.json",
  ".rouse/soul/core.md",
  ".rouse/now.md",
  ".codialectic/context.json",
  ".assistant/soul/core.md",
  ".assistant/soul/heartbeat.md",
  ".assistant/handoff.md",
  "brain/now.md",
  "project/memory/CURRENT_STATE.md",
  "project/.git/HEAD",
];
const REPORTS = [["doctor"], ["rules"], ["wake"], ["sessions"], ["reentry"], ["drift"], ["note", "list"]];

async function assertCommandsEnd(lab, commands) {
  await Promise.all(commands.map(async (args) => {
    const { code, stdout, stderr } = await lab.rouse(args);
    assert(code <= 2 && (stdout + stderr).trim(), `${args} exited ${code}: ${stderr}`);
    assertLacks(stderr, "Uncaught", "    at ");
  }));
}

for (const [oddity, make] of Object.entries(ODDITIES)) {
  const test = (title, body) =>
    labTestWith(success([...PATIENCE, "true"]), `a ${oddity} ${title}`, (lab) => {
      runUnder(lab, PATIENCE);
      return body(lab, (path) => {
        if (lab.exists(path)) lab.remove(path);
        Deno.mkdirSync(dirname(lab.path(path)), { recursive: true });
        make(lab.path(path));
      });
    });

  test("for every personal file costs neither rules, thread nor rail", async (lab, spoil) => {
    await lab.install("claude-code");
    lab.configure({ wake: { onStart: true } });
    USER_FILES.forEach(spoil);
    const { compacted, judged } = await everyEvent(working(lab));
    assertHolds(compacted + judged, RULE, "invoice numbering", '"deny"');
    await assertCommandsEnd(lab, [...REPORTS, ["init"]]);
  });

  test("for the transcript, rules, settings or config is named or done without", async (lab, spoil) => {
    await lab.install("claude-code");
    const conversation = working(lab);
    await reply(conversation);
    spoil(conversation.transcript);
    assertHolds(await start(conversation, "compact"), RULE);
    for (const path of [".claude/settings.json", ".codex/hooks.json"]) {
      spoil(path);
      const { code, stderr } = await lab.rouse(["install", path.includes("codex") ? "codex" : "claude-code"]);
      assertEquals(code, 1);
      assertHolds(stderr, path);
    }
    for (const path of ["project/AGENTS.md", ".rouse/config.jsonc"]) {
      spoil(path);
      assertHolds(await start(working(lab), "compact"), "on hold", path.split("/")[1]);
      await assertCommandsEnd(lab, [["doctor"], ["rules"]]);
    }
  });

  test("for every state file costs only what that file held", async (lab, spoil) => {
    await homeInUse(lab);
    await hook(working(lab, "Rename the billing module and keep the old import path working."), "Stop");
    const paths = Object.keys(lab.files(".rouse/state"));
    for (const path of [...paths, "logs/errors.jsonl"]) spoil(`.rouse/state/${path}`);
    const { compacted, judged } = await everyEvent(working(lab));
    assertHolds(compacted + judged, RULE, "invoice numbering", '"deny"');
    assertHolds(await start(new Conversation(lab, "claude-code")), "invoice numbering");
    await assertCommandsEnd(lab, REPORTS);
    assertEquals((await lab.rouse(["forget", "--all"])).code, 0);
  });
}
