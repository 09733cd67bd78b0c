import { assert, assertEquals } from "@std/assert";
import { COMMANDS } from "../../src/commands/table.ts";
import { assertHolds, assertLacks } from "../support/assertions.ts";
import { assertServed, everyEvent, homeInUse, runUnder, STRACE, working } from "./support.ts";
import { labTestWith, success } from "../support/programs.ts";

/** Follows children too. Returns a function that gives the calls made so far. */
function trace(lab, calls) {
  const file = lab.write(`${lab.root}/trace`, "");
  runUnder(lab, ["strace", "-f", "--seccomp-bpf", "-qq", "-y", "-A", "-o", file, "-e", `trace=${calls}`]);
  return () => lab.read(file);
}

labTestWith(success(STRACE), "no command or hook but update opens a network socket", async (lab) => {
  const conversation = await homeInUse(lab);
  const calls = trace(lab, "socket,connect");
  const lines = [
    ["install", "codex"],
    ["init"],
    ["demo"],
    ["doctor"],
    ["rules"],
    ["wake"],
    ["note", "next", "Add the sequence."],
    ["handoff", "The sequence is in."],
    ["status"],
    ["show"],
    ["goal", "Gapless numbers"],
    ["done"],
    ["resume", conversation.id],
    ["export", "--out", lab.path("thread.json")],
    ["import", lab.path("thread.json")],
    ["unblock"],
    ["reentry"],
    ["sessions"],
    ["index"],
    ["search", "invoice"],
    ["read", conversation.id],
    ["why", "src/work.ts"],
    ["resolve", conversation.id],
    ["dormancy", conversation.transcript],
    ["guard", "--", "ls"],
    ["drift"],
    ["mcp"],
    ["completions", "bash"],
    ["worker", "prune"],
    ["forget", "--all"],
    ["uninstall", "codex"],
  ];
  assertEquals([...lines.map(([name]) => name), "hook", "update"].sort(), Object.keys(COMMANDS).sort());
  assertServed(await everyEvent(conversation));
  for (const args of lines) {
    const { code, stderr } = await lab.rouse(args);
    assert(code <= 1, `${args}: ${stderr}`);
  }
  assertLacks(calls(), "AF_INET");

  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, () => new Response("0.0.1\n"));
  try {
    lab.configure({ update: { url: `http://127.0.0.1:${server.addr.port}/VERSION` } });
    await lab.rouse(["update"]);
    assertHolds(calls(), "AF_INET");
  } finally {
    await server.shutdown();
  }
});

labTestWith(
  success(STRACE),
  "no hook opens a file or the transcript of a project that is not registered",
  async (lab) => {
    await lab.install();
    const stranger = lab.repository("stranger");
    lab.write("stranger/memory/CURRENT_STATE.md", "# Now\nPrivate.\n");
    const outside = ["claude-code", "codex"].map((host) => working(lab, "Draft the offer.", { host, cwd: stranger }));
    const calls = trace(lab, "/^open");
    for (const conversation of outside) assertHolds((await everyEvent(conversation)).judged, '"deny"');
    assertLacks(calls(), ...outside.map(({ transcript }) => transcript));
    assertServed(await everyEvent(working(lab)));
    assertHolds(calls(), `${lab.project}/AGENTS.md`);
    // The rail works everywhere, and must know the branch that a push would go to.
    const opened = calls().split('"').filter((word) => word.startsWith(`${stranger}/`));
    assertEquals([...new Set(opened)], [`${stranger}/.git/HEAD`]);
    assertLacks(lab.stored(), "Draft the offer");
  },
);
