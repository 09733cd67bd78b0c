// On a host with no event for a failed command, each prompt or tool call looks at the transcript's end.
import type { Scene } from "../../core/reflex.ts";
import { journalFile } from "../../history/conversation.ts";
import { factsOf, withFile } from "../../platform/files.ts";
import { decodeUtf8 } from "../../platform/text.ts";

/** How far the transcript has been read. Only a conversation in a project gets it. */
export const READ_MARK = "failures-read";
export const TAIL_BYTES = 96 << 10;
/** How hosts record a failure. It only spares an ordinary call the loading of a reader. */
const FAILURE =
  /xit(?:ed with | |_)?[cC]ode\\?"?:? ?-?[1-9]|"is_?[eE]rror": ?true|"success": ?false|"status": ?"(?:error|failed)"/;

/** Reads no transcript until the conversation is known to be in a project. */
export function mayHaveFailed(scene: Scene): boolean {
  return !scene.call.agent && (!scene.marks.has(READ_MARK) || scene.once(unreadTail) !== undefined);
}

/** Undefined when nothing can have failed in it. Its part from `seen` on is new. */
export function unreadTail(
  { home, call, conversation, marks }: Scene,
): { transcript: string; from: number; seen: number } | undefined {
  const transcript = call.entries ? journalFile(home, conversation) : call.transcript;
  const facts = transcript && factsOf(transcript);
  if (!facts || facts.kind !== "file") return undefined;
  const from = Math.max(0, facts.size - TAIL_BYTES);
  const { to = 0 } = marks.get<{ to?: number }>(READ_MARK) ?? {};
  const seen = to <= facts.size ? to : 0;
  const hasFailure = withFile(
    transcript,
    (file) => FAILURE.test(decodeUtf8(file.read(Math.max(from, seen), TAIL_BYTES))),
  );
  return hasFailure ? { transcript, from, seen } : undefined;
}
