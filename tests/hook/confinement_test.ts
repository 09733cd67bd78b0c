import { assert, assertEquals } from "@std/assert";
import { join } from "../../src/platform/path.ts";
import { permissionFlags } from "../../src/platform/permission_flags.ts";
import { assertHolds, assertLacks } from "../support/assertions.ts";
import { Conversation } from "../support/conversation.ts";
import { hookTest, labTest, ROOT, runProcess } from "../support/lab.ts";

const RUNTIMES = [Deno.execPath(), Deno.env.get("ROUSE_COMPILER") ?? Deno.execPath()];

function bundleProbe(lab) {
  const probe = lab.path("probe.js");
  const map = Deno.env.get("ROUSE_IMPORT_MAP");
  const routing = map ? ["--import-map", map, "--no-lock"] : [];
  const args = [
    "bundle",
    ...routing,
    "--platform",
    "browser",
    "--external",
    "node:*",
    "-o",
    probe,
    "tests/support/confinement_probe.ts",
  ];
  assert(new Deno.Command(Deno.execPath(), { args, cwd: ROOT }).outputSync().success);
  return probe;
}

labTest(
  "after the hook path has confined itself, the runtime refuses everything that the job does not need",
  async (lab) => {
    await lab.install();
    lab.write("private/diary.txt", "private");
    Deno.symlinkSync(lab.path("private/diary.txt"), join(lab.project, "leak.txt"));
    const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
    const probe = bundleProbe(lab);
    for (const runtime of new Set(RUNTIMES)) {
      const argv = [runtime, "run", "--no-config", ...permissionFlags(false), probe, String(listener.addr.port)];
      const { stdout, stderr } = await runProcess(argv, { cwd: lab.project, env: lab.env });
      assertEquals(JSON.parse(stdout || stderr), {
        before: { unregisteredRead: "done", connection: "done" },
        after: {
          projectRead: "done",
          stateWrite: "done",
          unregisteredRead: "refused",
          readThroughLink: "refused",
          projectWrite: "refused",
          configWrite: "refused",
          connection: "refused",
          subprocess: "refused",
          regain: "refused",
        },
      });
    }
    listener.close();
  },
);

hookTest(
  "the runtime refuses a write that a link would lead out of state/, and the other reflexes carry on",
  async (lab) => {
    await lab.install();
    Deno.mkdirSync(lab.path("outside"));
    Deno.mkdirSync(lab.path(".rouse/state"), { recursive: true });
    Deno.symlinkSync(lab.path("outside"), lab.path(".rouse/state/threads"));
    const talk = new Conversation(lab, "codex");
    await talk.user("Rename the billing module to invoicing across the whole repository.");
    assertHolds((await talk.compact()).context, "Keep commits small.", "Rename the billing module");
    assertEquals(lab.files("outside"), {});
    assertHolds(lab.errors(), "Requires write access");
  },
);

hookTest("outside every project nothing is injected, and nothing said is stored", async (lab) => {
  await lab.install();
  const talk = new Conversation(lab, "claude-code", lab.repository("unregistered"));
  assertEquals((await talk.start()).outputs, []);
  await talk.user("A confidential plan for the merger.");
  await talk.say("A confidential answer.");
  assertEquals((await talk.compact()).outputs, []);
  assertLacks(lab.stored(), "confidential");
});

labTest("a transcript from outside the project is not folded", async (lab) => {
  await lab.install();
  const talk = new Conversation(lab, "claude-code", lab.repository("unregistered"));
  await talk.user("A confidential plan for the merger of the two companies.");
  talk.cwd = lab.project;
  await talk.user("Now tidy the changelog of this project before the release.");
  assertHolds((await talk.compact()).context, "tidy the changelog");
  assertLacks(lab.stored(), "confidential");
});

labTest("with --only rules no conversation text is stored", async (lab) => {
  await lab.install("claude-code", "--only", "rules");
  const talk = new Conversation(lab, "claude-code");
  await talk.start();
  await talk.user("A confidential plan for the merger.");
  await talk.say("A confidential answer.");
  assertHolds((await talk.compact()).context, "Keep commits small.");
  assertLacks(lab.stored(), "confidential");
});

labTest("state is owner-only, and a conversation leaves the repository as it was", async (lab) => {
  await lab.install();
  const talk = new Conversation(lab, "codex");
  await talk.start();
  await talk.user("Explain how the invoices are numbered in this code base.");
  await talk.say("They come from a sequence.");
  await talk.end();
  const files = Object.keys(lab.files(".rouse"));
  assert(files.length > 3);
  for (const path of [".", "state", ...files]) {
    assertEquals(Deno.statSync(lab.path(`.rouse/${path}`)).mode & 0o077, 0, path);
  }
  assertEquals(lab.git(lab.project, "status", "--porcelain", "--ignored"), "");
});
