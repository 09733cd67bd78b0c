import { assert, assertEquals } from "@std/assert";
import { parse } from "yaml";
import { HOSTS } from "../../../src/hosts/table.ts";
import { hashOf } from "../../../src/hosts/codex/trust_state.ts";
import { placedEntries } from "../../../src/hosts/shared/hook_groups.ts";
import { join } from "../../../src/platform/path.ts";

export const HOOKED = HOSTS.map(({ name }) => name);

/** Installs, and does what the host then asks of its user. */
export async function wire(lab, ...args) {
  await lab.install(...args);
  if (args.includes("codex")) await trustCodex(lab);
  if (!args.includes("hermes")) return;
  const approvals = Object.entries(parse(lab.read(".hermes/config.yaml")).hooks)
    .map(([event, [{ command }]]) => ({ event, command }));
  lab.write(".hermes/shell-hooks-allowlist.json", JSON.stringify({ approvals }));
}

// That these are the hashes of the real Codex is tested in tests/real_hosts.
export async function trustCodex(lab) {
  let config = lab.exists(".codex/config.toml") ? lab.read(".codex/config.toml").split("\n[hooks.state")[0] : "";
  for (const placed of placedEntries(lab.json(".codex/hooks.json").hooks)) {
    const event = placed.event.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase();
    const key = JSON.stringify(`${lab.path(".codex/hooks.json")}:${event}:${placed.group}:${placed.index}`);
    config += `\n[hooks.state.${key}]\ntrusted_hash = "${await hashOf(placed)}"\n`;
  }
  lab.write(".codex/config.toml", config);
}

export function temporaryFolder(lab) {
  const folder = join(lab.root, "tmp");
  Deno.mkdirSync(folder, { recursive: true });
  return folder;
}

/** The JSON report, with its faults and warnings as texts. Every one of them must have a cure. */
export async function doctor(lab, args = [], { env, ...options } = {}) {
  const done = await lab.rouse(["doctor", "--json", ...args], {
    ...options,
    env: { TMPDIR: temporaryFolder(lab), ...env },
  });
  assertEquals(done.stderr, "");
  const report = JSON.parse(done.stdout);
  const findings = [...report.hosts.flatMap((host) => host.findings), ...report.findings];
  const [faults, warnings] = ["fault", "warning"].map((wanted) =>
    findings.filter(({ level }) => level === wanted).map(({ message, cure }) => {
      assert(cure, `No cure for: ${message}`);
      return `${message} ${cure}`;
    }).join("\n")
  );
  assertEquals([done.code, report.ok], faults ? [1, false] : [0, true]);
  const results = report.hosts.map(({ checks }) => checks.map(({ name, result }) => `${name} ${result}`).join(", "));
  return { ...report, faults, warnings, results };
}

export function editJson(lab, path, edit) {
  const value = lab.json(path);
  edit(value);
  lab.write(path, JSON.stringify(value, null, 2));
}

export const commandGroup = (command, matcher) => ({ matcher, hooks: [{ type: "command", command }] });
