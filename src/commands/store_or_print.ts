// How a command that records something ends when Rouse's home cannot be written, as in an agent's sandbox.
import type { Input } from "../cli/command.ts";
import { print, warn } from "../cli/output.ts";
import { type Instruction, recordLine } from "../history/record_line.ts";
import { whyUnreadable } from "../platform/document.ts";
import { now, randomId, tildePath } from "../platform/system.ts";
import type { Config } from "../state/config.ts";
import type { StoredRecord } from "../state/records.ts";
import { mayBeInAgentsShell } from "./agent_shell.ts";

const NOUNS: Record<string, string> = { standing: "note", done: "mark", resume: "choice", import: "thread" };

/** True when `store` worked. Otherwise prints the record for the transcript, or throws where there is none. */
export function storeOrPrint(
  { home, has }: Input,
  config: Config,
  record: StoredRecord | Instruction,
  store: () => void,
): boolean {
  try {
    store();
    return true;
  } catch (error) {
    const problem = `The ${NOUNS[record.kind] ?? record.kind} cannot be written to ${tildePath(home.state)}`;
    if (config.reflexes.thread === false || !mayBeInAgentsShell()) {
      throw new Error(
        `${problem}: ${whyUnreadable(error)}. Nothing was saved. Make that folder writable and try again.`,
      );
    }
    const say = has("json") ? warn : print;
    say(
      `${problem} from here. In an agent's conversation Rouse takes it from the next line, if the text is in the ` +
        "command or no other command ran with it. Anywhere else it is not kept.",
    );
    say(recordLine(record));
    return false;
  }
}

export function instructionOf(kind: Instruction["kind"], text: string): Instruction {
  return { id: randomId(), kind, at: now(), text };
}
