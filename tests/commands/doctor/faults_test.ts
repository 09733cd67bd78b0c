// Each thing that the doctor looks for, broken in turn. With the rail alone wired, a run starts few processes.
import { assertEquals, assertThrows } from "@std/assert";
import { sampleTranscript } from "../../../src/hosts/claude-code/sample.ts";
import { posixCommand } from "../../../src/platform/quote.ts";
import { DAY } from "../../../src/platform/system.ts";
import { ClaudeCodeAgent } from "../../support/agents/lifecycle.ts";
import { assertHolds, assertLacks } from "../../support/assertions.ts";
import { labTest } from "../../support/lab.ts";
import { commandGroup, doctor, editJson, wire } from "./support.ts";

const merged = (settings) => (text) => JSON.stringify({ ...JSON.parse(text), ...settings });
const replaced = (from, to) => (text) => text.replace(from, to);

/** By host: the file, how it is broken, and what the faults must say. */
const BREAKAGES = {
  "claude-code": [
    [".claude/settings.json", replaced("{", "{\n// mine"), "settings.json:2:1: comments are not allowed"],
    [".claude/settings.json", merged({ model: 5 }), '"model" must be a string'],
    [".claude/settings.json", merged({ disableAllHooks: true }), "disabled by disableAllHooks"],
    ["project/.claude/settings.local.json", () => '{"env":{"ROUSE_OFF":"1"}}', "disabled by env.ROUSE_OFF"],
  ],
  "codex": [
    [".codex/hooks.json", merged({ version: 1 }), '"version" may not be a top-level key'],
    [".codex/hooks.json", (text) => `\ufeff${text}`, "byte order mark"],
    [".codex/hooks.json", replaced('"timeout": 15', '"timeout": "15"'), "no whole number"],
    [".codex/hooks.json", replaced('"timeout": 15', '"timeout": 16'), "changed or moved since", "PreToolUse"],
    [".codex/config.toml", () => "", "not trusted yet", "Hooks need review"],
    [".codex/config.toml", replaced("trusted_hash", "enabled = false\ntrusted_hash"), "are disabled"],
    [".codex/config.toml", (text) => `features.hooks = false\n${text}`, "disabled by features.hooks"],
    [".codex/config.toml", (text) => `model =\n${text}`, "config.toml:1:"],
  ],
  "gemini-cli": [
    [".gemini/settings.json", replaced(/\}\s*$/, ",}"), "will not use this file"],
    [".gemini/settings.json", merged({ hooksConfig: { enabled: false } }), "disabled by hooksConfig.enabled"],
    [".gemini/settings.json", merged({ hooksConfig: { disabled: ["rouse"] } }), "disabled by hooksConfig.disabled"],
    [".gemini/settings.json", replaced("15000", "1"), "did not answer within 1 ms"],
    [".gemini/trustedFolders.json", (_, lab) => JSON.stringify({ [lab.home]: "DO_NOT_TRUST" }), "not trusted"],
  ],
  "openclaw": [
    [".openclaw/openclaw.json", replaced("allowConversationAccess", "other"), "allowConversationAccess to true"],
    [".openclaw/openclaw.json", replaced('"enabled": true', '"enabled": false'), "plugins.entries.rouse.enabled"],
    [".openclaw/openclaw.json", replaced('"entries"', 'allow: ["other"], "entries"'), "disabled by plugins.allow"],
    [".openclaw/openclaw.json", (text) => text.slice(0, 20), "will not use this file"],
  ],
  "hermes": [
    [".hermes/shell-hooks-allowlist.json", replaced("pre_tool_call", "other"), "lack your consent", "pre_tool_call"],
    [".hermes/config.yaml", (text) => `${text}\n- [`, "will not use this file"],
  ],
  "antigravity": [
    [".gemini/config/hooks.json", replaced('"rouse": {', '"rouse": {"enabled": false,'), "disabled by rouse.enabled"],
    [".gemini/config/hooks.json", replaced('"timeout": 15', '"timeout": 15.5'), "no whole number"],
  ],
  "cursor": [[".cursor/hooks.json", merged({ version: undefined }), 'lacks "version"']],
};

for (const [host, breakages] of Object.entries(BREAKAGES)) {
  labTest(`${host}: whatever keeps the host from running the hooks is a fault`, async (lab) => {
    await wire(lab, host, "--only", "guard");
    assertEquals((await doctor(lab)).faults, "");
    for (const [file, change, ...told] of breakages) {
      const sound = lab.exists(file) ? lab.read(file) : "{}";
      lab.write(file, change(sound, lab));
      assertHolds((await doctor(lab)).faults, ...told);
      lab.write(file, sound);
    }
  });
}

labTest("dead roots, rules that would hold, bad settings and ROUSE_OFF are faults", async (lab) => {
  await wire(lab, "cursor", "--only", "rules");
  const { projects } = lab.json(".rouse/config.jsonc");
  lab.configure({ projects: { ...projects, old: { root: "~/old" } }, thread: { budgit: 1 } });
  lab.write("project/AGENTS.md", "");
  const line = lab.read(".rouse/config.jsonc").split("\n").findIndex((text) => text.includes("budgit")) + 1;
  const { faults } = await doctor(lab, [], { env: { ROUSE_OFF: "1" } });
  assertHolds(faults, "old is gone: ~/old", "rouse uninstall --project old", "on hold", "AGENTS.md is empty");
  assertHolds(faults, `config.jsonc:${line}:`, '"thread.budgit"', 'did you mean "budget"?', "ROUSE_OFF is set");

  lab.write(".rouse/config.jsonc", "{\n,");
  assertHolds((await doctor(lab)).faults, "The config cannot be read", "config.jsonc:2:1");
});

labTest("a set-up with no project, or with state that cannot be saved, is told so", async (lab) => {
  await wire(lab, "cursor", "--only", "rules");
  lab.configure({ projects: {} });
  if (lab.exists(".rouse/state")) lab.remove(".rouse/state");
  lab.write(".rouse/state", "");
  const { faults, warnings, results } = await doctor(lab);
  assertHolds(warnings, "No project is registered");
  assertHolds(faults, "cannot save anything");
  assertEquals(results, ["rules ok, thread skipped, rail skipped, server ok"]);
});

labTest("openclaw: a related plugin is a warning, and half a plugin a fault", async (lab) => {
  await wire(lab, "openclaw", "--only", "briefing");
  editJson(lab, ".openclaw/openclaw.json", ({ plugins }) => plugins.entries["memory-continuity"] = {});
  lab.remove(".openclaw/extensions/rouse/register.js");
  const { faults, warnings } = await doctor(lab);
  assertHolds(warnings, "memory-continuity plugin injects");
  assertHolds(faults, "lacks register.js");
});

labTest("recent swallowed errors are counted, and old ones are left out", async (lab) => {
  await wire(lab, "codex", "--only", "guard");
  const old = { format: 1, at: Date.now() - 8 * DAY, where: "thread", message: "long ago" };
  lab.write(".rouse/state/logs/errors.jsonl", `${JSON.stringify(old)}\n`);
  for (const _ of [1, 2]) await lab.rouse(["hook", "nobody"], { stdin: "{}" });
  const { faults, warnings } = await doctor(lab);
  assertHolds(warnings, "swallowed an error 2 times", 'Unknown host "nobody"');
  assertLacks(warnings, "long ago");
  assertEquals(faults, "");
});

labTest("a related tool's hook and an install that is out of date are warnings", async (lab) => {
  await wire(lab, "claude-code", "--only", "briefing,rules");
  lab.write("hooks/session-start.js", 'read(join(home, ".assistant", "soul", "core.md"));\n');
  editJson(lab, ".claude/settings.json", ({ hooks }) => {
    const commands = ["node ~/hooks/session-start.js", "node /opt/agents-compact-reload/run.mjs", "echo unrelated"];
    hooks.SessionStart.push(...commands.map((command) => commandGroup(command)));
    hooks.Stop = [commandGroup("wc AGENTS.md")];
    delete hooks.SessionEnd;
  });
  const { faults, warnings } = await doctor(lab);
  assertHolds(warnings, 'session-start.js" seems to inject the soul core', 'run.mjs" seems to inject the rules file');
  assertHolds(warnings, "settings.json is not what rouse install would write");
  assertLacks(warnings, "unrelated", "wc AGENTS.md");
  assertEquals(faults, "");
});

labTest("a conversation that no hook saw is a warning, and a turn under way is not", async (lab) => {
  await wire(lab, "claude-code", "--only", "thread");
  const converse = (at) => {
    const text = sampleTranscript([{ kind: "prompt", text: "Hi." }], { session: "a", cwd: lab.project, at });
    return lab.write(".claude/projects/project/0b1c2d3e-0000-4000-8000-000000000000.jsonl", text);
  };
  const transcript = converse(Date.now() + 1_000);
  assertHolds((await doctor(lab)).warnings, transcript, "no hook has ever run");

  await new ClaudeCodeAgent(lab).submit("Hello.");
  const ranAgo = (time) => editJson(lab, ".rouse/state/last-run/claude-code.json", (run) => run.at = Date.now() - time);
  converse(Date.now() - 3 * DAY);
  ranAgo(600_000);
  assertLacks((await doctor(lab)).warnings, transcript);
  ranAgo(2 * DAY);
  assertHolds((await doctor(lab)).warnings, "the last hook run was 2 days ago");
});

/** Cursor's rail, with a script of this body in the binary's place. */
async function wireScript(lab, body, timeout = 15) {
  await wire(lab, "cursor", "--only", "guard");
  const script = lab.write("bin/rouse", `#!/bin/sh\n${body}\n`);
  Deno.chmodSync(script, 0o755);
  const hooks = lab.read(".cursor/hooks.json").replaceAll(lab.binary, script);
  lab.write(".cursor/hooks.json", hooks.replace(/"timeout": \d+/g, `"timeout": ${timeout}`));
}

labTest("a hook that runs out of time is stopped, not only the shell that started it", async (lab) => {
  await wireScript(lab, "echo $$ > ~/pid; while test -d ~; do sleep 0.2; done", 3);
  assertHolds((await doctor(lab)).faults, "did not answer within 3000 ms");
  assertThrows(() => Deno.kill(Number(lab.read("pid")), "SIGCONT"), Deno.errors.NotFound);
});

labTest("a process that goes on writing in the scratch folder does not cost the report", async (lab) => {
  const writer = 'n=0; while test -d ~/bin; do true > "$ROUSE_HOME/$((n += 1))" || mkdir -p "$ROUSE_HOME"; done';
  await wireScript(lab, `(${writer}) >/dev/null 2>&1 &\nexec ${posixCommand([lab.binary])} "$@"`);
  const { results } = await doctor(lab).finally(() => lab.remove("bin"));
  assertHolds(results[0], "rail ok");
});
