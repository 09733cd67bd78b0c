import { type Command, JSON_FLAG } from "../../cli/command.ts";
import { print, printJson } from "../../cli/output.ts";
import { HOST_NAMES } from "../../hosts/setups.ts";
import { leaksOf } from "./confinement.ts";
import { examine, unwritableState } from "./examine.ts";
import { fault, type Finding } from "../../core/finding.ts";
import { allFindings, render } from "./render.ts";
import { makeScratchFolder, removeScratch } from "./scratch.ts";
import { HOSTS } from "../../hosts/table.ts";
import { loadSetups } from "../install/choose_hosts.ts";
import { confine } from "../../platform/confine.ts";
import { onInterrupt } from "../../platform/system.ts";
import { IS_WINDOWS } from "../../platform/path.ts";
import { fileSystemRoots } from "../../platform/permission_flags.ts";

export const command: Command = {
  summary: "Run the installed hooks on a made-up conversation, and check what they deliver",
  operands: "[HOST...]",
  operandChoices: HOST_NAMES,
  details: "It changes nothing, runs none of your own commands and uses no network. Exits 1 on a fault.",
  flags: { verbose: { about: "Also give the text that a start here would inject, redacted" }, json: JSON_FLAG },
  examples: [
    ["rouse doctor", "Every host that Rouse is wired into"],
    ["rouse doctor codex --verbose", "Codex alone, and all that it would be told at a start in this folder"],
  ],

  async run({ home, words, has }) {
    const names = (await loadSetups(words)).map(({ name }) => name);
    const scratch = makeScratchFolder(home);
    onInterrupt(() => removeScratch(scratch));
    const unwritable = unwritableState(home);
    // Unlike other commands, it cannot write the real state.
    confine({ read: fileSystemRoots(IS_WINDOWS), write: [scratch], run: true });
    let leftovers: Finding[] = [];
    const examination = await examine(home, HOSTS.filter(({ name }) => names.includes(name)), scratch)
      .finally(() => leftovers = removeScratch(scratch));
    examination.findings.push(...unwritable, ...leftovers);

    confine();
    const leaks = await leaksOf(`${scratch}-beside`);
    if (leaks.length > 0) {
      examination.findings.push(fault(
        `Confinement is not in force: a confined process can still ${leaks.join(", ")}.`,
        "Use a released binary, or one made by scripts/build.",
      ));
    }
    const ok = allFindings(examination).every(({ level }) => level !== "fault");
    if (!has("verbose")) {
      for (const section of examination.hosts.flatMap(({ start }) => start?.sections ?? [])) delete section.text;
    }
    const report = { ok, confined: leaks.length === 0, ...examination };
    if (has("json")) printJson(report);
    else print(render(report, has("verbose")));
    return ok ? 0 : 1;
  },
};
