// On a host with no event for a failed command, the next prompt or tool call looks at the transcript's end.
import type { Scene } from "../../core/reflex.ts";
import { journalFile } from "../../history/conversation.ts";
import { fixesFile } from "../../history/fixes.ts";
import { exists, factsOf, withFile } from "../../platform/files.ts";
import { decodeUtf8 } from "../../platform/text.ts";

const READ_MARK = "failures-read";
const TAIL_BYTES = 96 << 10;
/** How hosts record a failure. It only spares an ordinary call the loading of a reader. */
const FAILURE =
  /xit(?:ed with | |_)?[cC]ode\\?"?:? ?-?[1-9]|"is_?[eE]rror": ?true|"success": ?false|"status": ?"(?:error|failed)"/;

export interface UnreadFailures {
  /** What `read` must be able to read. */
  files(): Promise<string[]>;
  /** The outputs of the commands that failed and have not passed since, oldest first. */
  read(): Promise<string[]>;
}

/** Undefined when nothing can have failed since the last look. */
export function unreadFailures(scene: Scene): UnreadFailures | undefined {
  const { home, host, call, conversation, marks, project } = scene;
  const transcript = call.entries ? journalFile(home, conversation) : call.transcript;
  if (!transcript || call.agent || !exists(fixesFile(home, project!.repository))) return undefined;
  const { size = 0, kind } = factsOf(transcript) ?? {};
  const from = Math.max(0, size - TAIL_BYTES);
  const { to = 0 } = marks.get<{ to: number }>(READ_MARK) ?? {};
  const seen = to <= size ? to : 0;
  const unread = Math.max(from, seen);
  if (kind !== "file" || !withFile(transcript, (file) => FAILURE.test(decodeUtf8(file.read(unread, TAIL_BYTES))))) {
    return undefined;
  }
  return {
    files: async () => (await import("../../history/read.ts")).filesOf({ host: host.name, transcript }),
    async read() {
      const { readEntries } = await import("../../history/read.ts");
      const outputs = new Map<string, string>();
      const bookmark = { bytes: 0 };
      // From further back than what is new, since a result means nothing without its call.
      await readEntries({ host: host.name, transcript }, bookmark, (entry, { offset, file }) => {
        if (entry.kind !== "command" || file || offset < seen) return;
        outputs.delete(entry.command);
        if (entry.exitCode !== 0) outputs.set(entry.command, entry.output);
      }, { from: Math.max(from - 4 * TAIL_BYTES, 0) });
      scene.afterAnswer.push(() => marks.set(READ_MARK, { to: bookmark.bytes }));
      return [...outputs.values()];
    },
  };
}
