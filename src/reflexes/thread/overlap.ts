// Two live conversations that have edited the same file. A reply's hook looks for them and leaves a mark on both, so
// that a prompt pays only when there is something to tell.
import type { Reaction, Scene } from "../../core/reflex.ts";
import { type Card, cardFile, hasEnded, recentCards } from "../../history/cards.ts";
import { editedFiles } from "../../history/fold/views.ts";
import { loadThread } from "../../history/thread.ts";
import { hostTitle } from "../../hosts/table.ts";
import { isAbsolute, shortenWithin } from "../../platform/path.ts";
import { HOUR, now, tildePath } from "../../platform/system.ts";
import { describeAge } from "../../platform/text.ts";
import type { Home } from "../../state/home.ts";
import { Marks } from "../../state/marks.ts";
import { load } from "../../state/store.ts";
import { OVERLAP_MARK } from "./marks.ts";

interface Overlap {
  /** The other one, so that forgetting it erases this. */
  conversation: string;
  files: string[];
}

const TOLD_MARK = "told-overlap-";
const FILES_NAMED = 5;

export function markOverlaps(home: Home, own: Card): void {
  const others = own.files.length === 0 ? [] : recentCards(home, own)
    .filter((card) => card.conversation !== own.conversation && card.files.length > 0 && isLive(home, card));
  const edits = others.length > 0 ? editsOf(home, own) : new Map();
  for (const other of others) {
    // A fork begins with a copy of its parent's edits.
    const files = [...editsOf(home, other)].filter(([file, at]) => edits.has(file) && edits.get(file) !== at)
      .map(([file]) => file);
    for (const [to, { conversation }] of [[own, other], [other, own]] as [Card, Card][]) {
      const marks = new Marks(home, to.conversation);
      const news = files.filter((file) => !toldOf(marks, conversation).includes(file));
      if (news.length > 0) marks.set(OVERLAP_MARK + conversation, { conversation, files: news });
    }
  }
}

export function tellOverlaps({ home, project, marks }: Scene): Reaction {
  return {
    run() {
      const lines = marks.startingWith(OVERLAP_MARK).flatMap((name) => {
        const { conversation = "", files = [] } = marks.get<Overlap>(name) ?? {};
        const other = load<Card>(cardFile(home, { repository: project!.repository, conversation }));
        if (!marks.take(name) || !other || !isLive(home, other)) return [];
        marks.set(TOLD_MARK + conversation, { conversation, files: [...toldOf(marks, conversation), ...files] });
        return describe(other, files, project!.worktree);
      });
      const advice = "Read those files again before you change them.";
      return {
        sections: lines.map((line) => ({ part: "thread", heading: `[Rouse] Another ${line} ${advice}`, body: "" })),
        notices: lines.map((line) => `Rouse: another ${line}`),
      };
    },
  };
}

function describe({ host, branch, worktree, at }: Card, files: string[], here: string): string {
  const facts = [hostTitle(host), branch && `branch ${branch}`, worktree !== here && `in ${tildePath(worktree)}`];
  const more = files.length > FILES_NAMED ? ` (+${files.length - FILES_NAMED} more)` : "";
  return `live conversation (${[...facts, `active ${describeAge(now() - at)}`].filter(Boolean).join(", ")}) ` +
    `has also edited ${files.slice(-FILES_NAMED).join(", ")}${more}.`;
}

function isLive(home: Home, card: Card): boolean {
  return now() - card.at < HOUR && !hasEnded(home, card);
}

function toldOf(marks: Marks, other: string): string[] {
  return marks.get<Overlap>(TOLD_MARK + other)?.files ?? [];
}

/** The time of the last edit of each file, by its path in the worktree. */
function editsOf(home: Home, { conversation, worktree }: Card): Map<string, number> {
  const files = editedFiles(loadThread(home, conversation)?.fold ?? { turns: [] });
  const named = files.map(({ path, at }): [string, number] => [shortenWithin(worktree, path), at]);
  return new Map(named.filter(([name]) => !isAbsolute(name)));
}
