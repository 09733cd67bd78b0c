import { assertEquals } from "@std/assert";
import { sceneOf } from "../../src/hook/handle.ts";
import { isIdle } from "../../src/hook/idle.ts";
import { findHost } from "../../src/hosts/table.ts";
import { loadConfig } from "../../src/state/config.ts";
import { findHome } from "../../src/state/home.ts";
import { BOTH_HOSTS, Conversation } from "../support/conversation.ts";
import { labTest } from "../support/lab.ts";

for (const host of BOTH_HOSTS) {
  labTest(`${host}: an everyday prompt or command is idle, until something waits for it`, async (lab) => {
    await lab.install();
    const talk = new Conversation(lab, host);
    await talk.start();
    const home = findHome(lab.path(".rouse"));
    const { adapter } = await findHost(host).load();
    const idle = async (event, fields) => {
      const loaded = await loadConfig(home, lab.path("no-admin"));
      const scene = sceneOf(adapter, adapter.decode(talk.payload(event, fields)), home, loaded.config, {});
      return isIdle(scene, loaded, {});
    };
    const prompt = (text) => idle("UserPromptSubmit", { prompt: text });
    const shell = (command) => idle("PreToolUse", { tool_name: "Bash", tool_input: { command } });
    const everyday = async () => [await prompt("Add a test."), await shell("npm test")];

    assertEquals(await everyday(), [true, true]);
    assertEquals([await prompt("waky waky"), await prompt("rouse unblock"), await shell("rm -rf src")], [
      false,
      false,
      false,
    ]);
    lab.write("project/AGENTS.md", "New rules.\n");
    assertEquals(await everyday(), [false, true]);
    await talk.user("Go on.");
    lab.configure({ guard: { deny: ["make ship"] } });
    assertEquals(await everyday(), [false, false]);
    await talk.beforeShell("npm test");
    assertEquals(await everyday(), [true, true]);
  });
}
