// Homes and executables that move, as in containers and on shared drives.
import { assertEquals } from "@std/assert";
import { dirname } from "../../../src/platform/path.ts";
import { assertHolds } from "../../support/assertions.ts";
import { Conversation, installedEntries } from "../../support/conversation.ts";
import { labTest } from "../../support/lab.ts";

labTest("a project below the home is written with ~, and works once the home has another path", async (lab) => {
  await lab.install("codex");
  assertEquals(lab.json(".rouse/config.jsonc").projects.project.root, "~/project");
  const moved = `${lab.home}-elsewhere`;
  Deno.renameSync(lab.home, moved);
  Object.assign(lab, { home: moved, project: `${moved}/project`, env: { ...lab.env, HOME: moved } });
  assertHolds((await new Conversation(lab, "codex").compact()).context, "Keep commits small.");
});

labTest("a folder that does not exist yet is registered, once, and works when it does", async (lab) => {
  const install = () => lab.install("codex", "--project", `${lab.root}/workspaces`);
  assertHolds((await install()).stdout, "workspaces does not exist yet");
  assertHolds((await install()).stdout, "Nothing to change");
  const shop = lab.repository(`${lab.root}/workspaces/shop`);
  assertHolds((await new Conversation(lab, "codex", shop).compact()).context, "Keep commits small.");
});

labTest("the link that install was called by is recorded, and kept by a later install", async (lab) => {
  const [real, link] = [lab.binary, lab.path("opt/my tools/rouse")];
  Deno.mkdirSync(dirname(link), { recursive: true });
  Deno.symlinkSync(real, link);
  for (const binary of [link, real]) {
    lab.binary = binary;
    await lab.install("codex");
    assertEquals(installedEntries(lab, "codex", "Stop")[0].command, `'${link}' hook codex --part all`);
  }
});

labTest("a newer version in a file on a shared drive is told to the user, the agent and the doctor", async (lab) => {
  lab.write("share/VERSION", "99.0\r\n");
  await lab.install("claude-code", "--updates", "../share/VERSION");
  assertHolds((await lab.rouse(["update"])).stdout, "99.0 is available");
  const { toUser, context } = await new Conversation(lab, "claude-code").start();
  for (const text of [toUser, context, (await lab.rouse(["doctor"])).stdout]) assertHolds(text, "Version 99.0");
  lab.remove("share");
  assertHolds((await lab.rouse(["update"])).stderr, "not mounted");
});

labTest("the doctor finds state that cannot be written, or cannot be made", async (lab) => {
  await lab.install("claude-code");
  for (const folder of [".rouse/state/threads", ".rouse"]) {
    Deno.mkdirSync(lab.path(folder), { recursive: true });
    Deno.chmodSync(lab.path(folder), 0o500);
    const { code, stdout, stderr } = await lab.rouse(["doctor"]);
    Deno.chmodSync(lab.path(folder), 0o700);
    assertEquals(code, 1);
    assertHolds(stdout + stderr, "Hooks cannot save anything");
    if (lab.exists(".rouse/state")) lab.remove(".rouse/state");
  }
});
