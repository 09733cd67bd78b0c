// Brings one conversation's passages up to date with its transcript, in memory.
import type { Entry, Position } from "../../core/entry.ts";
import { factsOf } from "../../platform/files.ts";
import { dirname, isAbsolute, isWithin, resolve, shortenWithin } from "../../platform/path.ts";
import { randomId } from "../../platform/system.ts";
import { tidy } from "../../state/tidy.ts";
import { type Conversation, conversationOf } from "../conversation.ts";
import { titleOf } from "../fold/goal.ts";
import { tasksOf } from "../fold/tasks.ts";
import { copyDetector } from "../forgotten_copies.ts";
import { isJournal } from "../journal.ts";
import type { Link } from "../links.ts";
import { readEntries } from "../read.ts";
import { loadThread } from "../thread.ts";
import { forgottenAt } from "../tombstones.ts";
import { DamagedPassages, openPassages, type PassageHeader } from "./passage_file.ts";
import { type Passage, passagesOf } from "./passages.ts";
import { entriesOf, turnsOf } from "./turns.ts";
import type { Workspace } from "./workspace.ts";

export type LinkedConversation = Conversation & { links?: Link[] };

export interface StoredPassages {
  header: PassageHeader;
  passages: Passage[];
}

/** A title is looked for in so many passages. */
const OPENING = 200;
/** Where agents make worktrees for a task, and remove them afterwards. */
const REMOVED_WORKTREE = /^(?:\.claude\/|\.)worktrees\/[^/]+\//;

export async function catchUp(
  workspace: Workspace,
  source: LinkedConversation,
): Promise<StoredPassages & { isChanged: boolean }> {
  const { home, projectOf } = workspace;
  const facts = source.transcript === undefined ? undefined : factsOf(source.transcript);
  const erasedAt = forgottenAt(home, source);
  const stored = loadKept(workspace, source.conversation, facts !== undefined);
  const known = stored?.header.forgottenAt === erasedAt ? stored : undefined;
  const header: PassageHeader = {
    ...known?.header ?? { revision: randomId(), count: 0, bytes: 0, modified: 0, forgottenAt: erasedAt },
    ...conversationOf(source),
    isOrphan: !facts || isJournal(source.transcript) || undefined,
  };
  let passages = known?.passages ?? [];
  let [cwd, isSubagent] = [source.worktree, false];

  // A file has the same name in each of the repository's worktrees.
  const nameOf = (written: string) => {
    const path = resolve(isAbsolute(cwd) ? cwd : source.worktree, written);
    const project = projectOf(dirname(path));
    const top = project?.repository === source.repository && isWithin(project.worktree, path) ? project : source;
    return shortenWithin(top.worktree, path).replace(REMOVED_WORKTREE, "");
  };

  const visit = (entry: Entry, position: Position): "stop" | void => {
    if (entry.kind === "restart" || entry.kind === "rewind") {
      const from = entry.kind === "rewind" ? entry.from : undefined;
      passages = passages.filter(({ file, offset }) => from !== undefined && (file !== position.file || offset < from));
      header.revision = randomId();
    } else if (entry.kind === "place") {
      cwd = entry.cwd ?? cwd;
      header.branch = entry.branch ?? header.branch;
      header.forkedFrom ??= entry.forkedFrom;
      // A subagent's work is a part of its parent's conversation.
      isSubagent ||= entry.subagent === true && passages.length === 0;
      if (isSubagent) return "stop";
    }
    const at = entry.at ?? passages.at(-1)?.at ?? 0;
    for (const said of passagesOf(entry, nameOf)) passages.push({ ...said, at, ...position });
  };

  let hasNews = false;
  if (facts) {
    header.links ??= source.links ?? loadThread(home, source.conversation)?.links;
    hasNews = await readEntries(source, header, visit, {
      belongs: (folder) => isWithin(source.worktree, folder) || projectOf(folder)?.repository === source.repository,
      isForgottenCopy: await copyDetector(home, header),
      toEnd: true,
    });
    if (isSubagent) header.cursor = undefined;
  } else if (header.bytes === 0) {
    // No transcript was ever read, so the thread is all there is.
    const thread = loadThread(home, source.conversation);
    const fold = thread?.forgottenAt === erasedAt ? thread?.fold : undefined;
    for (const entry of fold ? [{ kind: "restart" } as const, ...entriesOf(fold)] : []) visit(entry, { offset: 0 });
    header.branch = fold?.branch ?? header.branch;
  }
  header.modified = facts?.modified ?? (header.modified || (passages.at(-1)?.at ?? 0));
  const isChanged = hasNews || !known || known.header.count !== passages.length ||
    (["isOrphan", "repository", "transcript", "revision"] as const).some((field) =>
      known.header[field] !== header[field]
    );
  return { header: described(header, passages), passages, isChanged };
}

/** With what is derived from the passages. */
export function described(header: PassageHeader, passages: Passage[]): PassageHeader {
  const title = titleOf(tasksOf({ turns: turnsOf(passages.slice(0, OPENING)) })[0]);
  return { ...header, count: passages.length, title, branch: header.branch && tidy(header.branch) };
}

// What is damaged is read again from the transcript. Without one, the lines that are left have to do.
function loadKept({ home }: Workspace, conversation: string, hasTranscript: boolean): StoredPassages | undefined {
  try {
    const file = openPassages(home, conversation, !hasTranscript);
    if (!file) return undefined;
    const passages = file.slice();
    const revision = passages.length === file.header.count ? file.header.revision : randomId();
    return { header: { ...file.header, revision }, passages };
  } catch (error) {
    if (error instanceof DamagedPassages) return undefined;
    throw error;
  }
}
