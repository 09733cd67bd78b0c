// The doctor's reading of a host's files, against the host's own.
import { assert, assertEquals } from "@std/assert";
import { hashOf } from "../../src/hosts/codex/trust_state.ts";
import { placedEntries } from "../../src/hosts/shared/hook_groups.ts";
import { posixCommand } from "../../src/platform/quote.ts";
import { doctor, editJson } from "../commands/doctor/support.ts";
import { assertHolds } from "../support/assertions.ts";
import { realHostTest } from "./support/hosts.ts";

realHostTest("codex: the doctor trusts exactly what Codex trusts", async ({ lab, codex }) => {
  await lab.install("codex", "--resident");
  const command = `${posixCommand([lab.binary])} hook`;
  editJson(lab, ".codex/hooks.json", ({ hooks }) => {
    const odd = { type: "command", command, statusMessage: "é", additionalContextLimit: 2_500, unknown: 1 };
    hooks.SubagentStart = [{ matcher: "worker", hooks: [odd] }];
    hooks.Stop.push({ matcher: "x", hooks: [{ type: "command", command, async: true, additionalContextLimit: 0 }] });
    hooks.SessionEnd.push({ hooks: [{ type: "command", command }, { type: "command", command, timeout: 9 }] });
  });
  const computed = await Promise.all(placedEntries(lab.json(".codex/hooks.json").hooks).map(hashOf));
  assertEquals(computed.sort(), (await codex.listHooks()).map(({ currentHash }) => currentHash).sort());
  assertHolds((await doctor(lab)).faults, "not trusted yet");

  await codex.trustHooks();
  assertEquals((await doctor(lab)).faults, "");

  editJson(lab, ".codex/hooks.json", ({ hooks }) => hooks.PreCompact[0].hooks[0].timeout++);
  assertEquals((await codex.listHooks()).filter(({ trustStatus }) => trustStatus === "modified").length, 1);
  assertHolds((await doctor(lab)).faults, "since they were trusted, so Codex skips them: PreCompact.");

  lab.write(".codex/config.toml", `features.hooks = false\n${lab.read(".codex/config.toml")}`);
  assertEquals(await codex.listHooks(), []);
});

realHostTest("claude-code: the settings that the doctor objects to do cost every hook", async ({ lab, claude }) => {
  await lab.install("claude-code", "--only", "rules");
  const sound = lab.json(".claude/settings.json");
  const hookRanWith = async (settings) => {
    lab.write(".claude/settings.json", JSON.stringify({ ...sound, ...settings }));
    await claude.prompt("Hello.");
    return lab.exists(".rouse/state/last-run/claude-code.json");
  };
  for (const wrong of [{ model: 5 }, { permissions: [] }, { cleanupPeriodDays: "9" }, { includeCoAuthoredBy: "no" }]) {
    assertEquals(await hookRanWith(wrong), false, JSON.stringify(wrong));
    assertHolds((await doctor(lab)).faults, `"${Object.keys(wrong)}" must be`);
  }
  assert(await hookRanWith({}));
  const { faults, warnings } = await doctor(lab);
  assertEquals([faults, warnings], ["", ""]);
});
