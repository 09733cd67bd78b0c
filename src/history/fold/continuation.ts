// Whether a conversation carries on the work that it was shown at its start. The agent saw that work and understood
// the prompt, so what it then did and said tells more than the prompt alone.
import { openFailure } from "./failure.ts";
import { isFollowUp, requestsOf, responseOf } from "./requests.ts";
import { isSmallTalk, withoutSmallTalk } from "./small_talk.ts";
import { tasksOf } from "./tasks.ts";
import type { Fold, Turn } from "./types.ts";
import { editedFiles, lastReply, openItems } from "./views.ts";
import { stemsOf } from "./words.ts";

const OPENING_TURNS = 5;
const FIRST_FILES = 8;

/** Judged by its turns up to the first edit, and by its first few files. */
export function continues(own: Fold, earlier: Fold): boolean {
  const firstEdit = own.turns.slice(0, OPENING_TURNS).findIndex(({ files }) => files.length > 0);
  const opening = own.turns.slice(0, firstEdit < 0 ? OPENING_TURNS : firstEdit + 1);
  const requests = requestsOf(opening);
  const first = requests[0]?.turns[0];
  if (!first || isSmallTalk(first.prompt) || (isFollowUp(first) && first.toolCalls > 0)) return true;
  const failing = openFailure(earlier)?.command;
  if (opening.some(({ checks }) => checks.some(({ command, failure }) => failure && command === failing))) return true;

  const [earlierPaths, paths] = [earlier, own].map((fold) => editedFiles(fold).map(({ path }) => path));
  const sharedFiles = paths!.slice(0, FIRST_FILES).filter((path) => earlierPaths!.includes(path)).length;
  if (sharedFiles > 1) return true;

  const asked = stemsOf(requests.map(({ turns }) => withoutSmallTalk(turns[0].prompt)).join(" "));
  const answered = stemsOf(opening.map(responseOf).join(" "));
  const [openEnds, known] = [openEndsOf(earlier), wordsOf(earlier.turns)].map((text) => new Set(stemsOf(text)));
  // Words of the earlier work that the agent brought up by itself, against those of a new subject that it took up.
  const recalled = answered.filter((stem) => openEnds!.has(stem) && !asked.includes(stem)).length;
  const newSubject = asked.filter((stem) => !known!.has(stem) && answered.includes(stem)).length;
  const onTopic = asked.filter((stem) => openEnds!.has(stem)).length / (asked.length || 1);
  if (sharedFiles === 1) return recalled > newSubject || newSubject === 0 || (paths!.length === 1 && onTopic >= 0.25);
  if (recalled >= Math.max(2, newSubject, answered.length * 0.2)) return true;
  if (onTopic >= 0.6) return newSubject < 2 || recalled >= newSubject;
  return recalled > newSubject + 1;
}

// What an agent would name when it takes the work up.
function openEndsOf(fold: Fold): string {
  return [
    ...tasksOf(fold).at(-1)?.turns.map(({ prompt }) => prompt) ?? [],
    ...openItems(fold).map(({ text }) => text),
    ...editedFiles(fold).slice(-FIRST_FILES).map(({ path }) => path.split(/[\\/]/).at(-1)!.replace(/\.\w+$/, "")),
    ...openFailure(fold)?.failure.lines ?? [],
    lastReply(fold)?.text.slice(-600) ?? "",
  ].join(" ");
}

function wordsOf(turns: Turn[]): string {
  return turns.slice(-20).map((turn) => `${turn.prompt} ${responseOf(turn)}`).join(" ");
}
