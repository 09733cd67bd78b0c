// The commands that have failed since the last look at the transcript.
import type { Scene } from "../../core/reflex.ts";
import { fixesFile } from "../../history/fixes.ts";
import { exists } from "../../platform/files.ts";
import { READ_MARK, TAIL_BYTES, unreadTail } from "./unread.ts";

interface UnreadFailures {
  /** What `read` must be able to read. */
  files(): Promise<string[]>;
  /** The outputs of the commands that failed and have not passed since, oldest first. */
  read(): Promise<string[]>;
}

/** Undefined when nothing can have failed since the last look. */
export function unreadFailures(scene: Scene): UnreadFailures | undefined {
  const { home, host, marks, project } = scene;
  if (!marks.has(READ_MARK)) scene.afterAnswer.push(() => marks.set(READ_MARK));
  const tail = exists(fixesFile(home, project!.repository)) ? scene.once(unreadTail) : undefined;
  if (!tail) return undefined;
  const { transcript, from, seen } = tail;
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
