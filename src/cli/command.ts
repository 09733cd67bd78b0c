// A command declares its flags once; parsing, help and completions are derived from that.
import type { Home } from "../state/home.ts";

export interface Flag {
  about: string;
  /** The placeholder for its value, as in `DIR`. A flag with neither this nor `choices` is a switch. */
  value?: string;
  choices?: readonly string[];
  repeats?: boolean;
}

export interface Command {
  /** One line, for the list of commands. */
  summary: string;
  /** What follows the name, flags aside, as in `[HOST...]`. A command without it takes no words. */
  operands?: string;
  /** Values of the operands, for completion. */
  operandChoices?: readonly string[];
  details?: string;
  flags?: Record<string, Flag>;
  examples: [commandLine: string, effect: string][];
  /** Not listed in the help. */
  hidden?: boolean;
  /** Returns the exit code: 0 when well (the default), 1 on a finding or failure. */
  run(input: Input): Promise<number | void> | number | void;
}

export interface Input {
  /** The operands, then everything after `--`. */
  words: string[];
  home: Home;
  /** The names of the flags that were given. */
  flags: string[];
  has(flag: string): boolean;
  value(flag: string): string | undefined;
  values(flag: string): string[];
  /** Every command that the help lists. */
  commands(): Promise<[name: string, command: Command][]>;
}

export const JSON_FLAG: Flag = { about: "Print JSON" };

export const COMMON_FLAGS: Record<string, Flag> = {
  home: { value: "DIR", about: "Rouse's own folder (default: $ROUSE_HOME, else ~/.rouse)" },
  help: { about: "Show this help" },
};

export function takesValue(flag: Flag): boolean {
  return flag.value !== undefined || flag.choices !== undefined;
}
