// What every shell's completion is made from: the command table, in the terms that shells need.
import { type Command, COMMON_FLAGS, type Flag, takesValue } from "./command.ts";

/** What may come at some place. `text` is free, so nothing is offered. */
export type Values = "folder" | "file" | "text" | readonly string[];

export interface FlagSpec {
  name: string;
  about: string;
  repeats: boolean;
  /** Undefined for a switch. */
  values?: Values;
}

export interface CommandSpec {
  name: string;
  summary: string;
  flags: FlagSpec[];
  /** For the first operand, and for the later ones. */
  first: Values;
  later: Values;
}

export const TOP_FLAGS: FlagSpec[] = [
  { name: "help", about: "List the commands", repeats: false },
  { name: "version", about: "Show the version, runtime and build route", repeats: false },
];

export function commandSpecs(commands: [name: string, command: Command][]): CommandSpec[] {
  return commands.map(([name, { summary, flags, operands = "", operandChoices }]) => {
    const [leading = ""] = operands.split(" ");
    const first = operandChoices ?? valuesFor(leading);
    return {
      name,
      summary,
      flags: Object.entries({ ...flags, ...COMMON_FLAGS }).map(flagSpec),
      first,
      later: leading.includes("...") ? first : "text",
    };
  });
}

function flagSpec([name, flag]: [string, Flag]): FlagSpec {
  const values = takesValue(flag) ? flag.choices ?? valuesFor(flag.value!) : undefined;
  return { name, about: flag.about, repeats: flag.repeats ?? false, values };
}

function valuesFor(placeholder: string): Values {
  return /\bDIR\b/.test(placeholder) ? "folder" : /\b(?:FILE|PATH)\b/.test(placeholder) ? "file" : "text";
}
