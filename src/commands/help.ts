import { HOST_NAMES } from "../hosts/setups.ts";
import { GROUPS, loadCommands } from "./table.ts";
import { REFLEXES } from "../reflexes/table.ts";
import { type Command, COMMON_FLAGS } from "../cli/command.ts";
import { columns } from "../platform/wrap.ts";

export async function overview(): Promise<string> {
  const commands = await loadCommands();
  const lines = columns(commands.map(([name, { summary }]) => [name, summary])).split("\n");
  const groups = Object.entries(GROUPS).map(([title, group]) =>
    [`${title}:`, ...lines.filter((_, index) => Object.hasOwn(group, commands[index]![0]))].join("\n")
  );
  return [
    "Rouse brings an AI coding agent's rules and thread of work back after a compaction, /clear or a crash.",
    "Usage: rouse COMMAND [FLAGS]",
    ...groups,
    `Reflexes:\n${columns(REFLEXES.map(({ name, summary }) => [name, summary]))}`,
    `Hosts: ${HOST_NAMES.join(", ")}`,
    `Examples:\n${
      columns([
        ["rouse demo", "See what comes back after a compaction"],
        ["rouse install", "Register this repository and wire the hosts found"],
        ["rouse install --help", "The flags of one command"],
        ["rouse --version", "The version, runtime and build route"],
      ])
    }`,
  ].join("\n\n");
}

export function helpFor(name: string, { summary, operands, details, flags, examples }: Command): string {
  const rows = Object.entries({ ...flags, ...COMMON_FLAGS }).map(([flag, { value, choices, about, repeats }]) => [
    [`--${flag}`, value ?? choices?.join("|")].filter(Boolean).join(" "),
    repeats ? `${about} (may be repeated)` : about,
  ]);
  return [
    `${summary}.`,
    `Usage: rouse ${name} [FLAGS]${operands ? ` ${operands}` : ""}`,
    details,
    `Flags:\n${columns(rows)}`,
    `Examples:\n${examples.map(([line, effect]) => `  ${line}\n      ${effect}`).join("\n")}`,
  ].filter(Boolean).join("\n\n");
}
