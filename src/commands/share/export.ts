import type { Command, Input } from "../../cli/command.ts";
import { openProject, requireConfig } from "../../cli/context.ts";
import { print, printJson } from "../../cli/output.ts";
import { absolutePath } from "../../cli/paths.ts";
import type { Conversation } from "../../history/conversation.ts";
import { workOf } from "../../history/lineage.ts";
import { filesOf } from "../../history/read.ts";
import { conversationWithId } from "../../history/search/find.ts";
import { steeringOf } from "../../history/steering.ts";
import { peekThread } from "../../history/sync.ts";
import { branchOf, loadThread, type Thread } from "../../history/thread.ts";
import { whyUnreadable } from "../../platform/document.ts";
import { UsageError } from "../../platform/errors.ts";
import { factsOf, readUtf8, realPath, writeAtomically } from "../../platform/files.ts";
import { basename, dirname, isAbsolute, isWithin, join, shortenWithin } from "../../platform/path.ts";
import { EXECUTABLE, userHome } from "../../platform/system.ts";
import { plural } from "../../platform/text.ts";
import { confineCommand, type Home } from "../../state/home.ts";
import { type Project, projectPaths } from "../../state/project.ts";
import { currentWork, requireOfProject } from "../steer/work.ts";
import { FORMAT_NAME, FORMAT_VERSION, type ThreadFile, threadSchema } from "./format.ts";

export const command: Command = {
  summary: "Write a thread to a file, for another clone or machine",
  operands: "[ID]",
  details:
    "Default: the current work. The file holds what the thread inherited and its notes, but no standing note.\n" +
    "Secrets are redacted and your folders' paths left out. It still quotes the conversation: read it before you share it.",
  flags: { out: { value: "FILE", about: "Where to write it (default: standard output)" } },
  examples: [["rouse export --out csv-export.json", "Then, over there: rouse import csv-export.json"]],
  async run(input) {
    const { home, words } = input;
    if (words.length > 1) throw new UsageError("Give at most one id, and the file after --out.");
    const project = await openProject(home, await requireConfig(home));
    const conversation = words[0] === undefined
      ? currentWork(home, project)
      : requireOfProject(await conversationWithId(home, words[0].trim()), project);
    const out = targetOf(input);
    const real = { userHome: realPath(userHome() ?? ""), rouseHome: realPath(home.root) };
    confineCommand(home, {
      read: [...projectPaths(project), ...await filesOf(conversation)],
      write: out ? [dirname(out)] : [],
    });

    const thread = await peekThread(home, conversation, project.root, []);
    if (thread.fold.turns.length === 0) throw new UsageError("That conversation is empty, so nothing was written.");
    const file = fileOf(home, project, thread, real);
    if (!out) return printJson(file);
    try {
      writeAtomically(out, `${JSON.stringify(file, null, 2)}\n`);
    } catch (error) {
      throw new Error(`${out} cannot be written: ${whyUnreadable(error)}.`);
    }
    print(
      `Wrote ${plural(file.turns.length, "turn")} and ${plural(file.notes.length, "note")} to ${input.value("out")}.`,
    );
  },
};

// A mistyped name must not cost the user a file.
function targetOf({ value }: Input): string | undefined {
  const typed = value("out");
  if (typed === undefined || typed === "-") return undefined;
  const path = absolutePath(typed);
  const folder = realPath(dirname(path));
  if (!folder) throw new UsageError(`--out ${typed}: there is no folder ${dirname(path)}.`);
  const facts = factsOf(path);
  const isOwn = facts?.kind === "file" &&
    (facts.size === 0 || (facts.size < 16 << 20 && readUtf8(path)!.slice(0, 60).includes(FORMAT_NAME)));
  if (facts && !isOwn) {
    throw new UsageError(`--out ${typed}: that exists and is not an earlier export. Choose another name.`);
  }
  return join(folder, basename(path));
}

function fileOf(
  home: Home,
  project: Project,
  thread: Thread,
  real: { userHome?: string; rouseHome?: string },
): ThreadFile {
  const work = workOf(home, thread);
  const { fold, lineage, notes } = work;
  const authors: (Conversation & Partial<Thread>)[] = [
    thread,
    ...lineage.flatMap((each) => loadThread(home, each) ?? []),
  ];
  const tops = [project, ...authors].flatMap(({ worktree, repository }) => [worktree, repository]).sort(longestFirst);
  const links = authors.flatMap(({ links = [] }) => links);
  const aliases = links.flatMap(({ path, target }) =>
    tops.filter((top) => isWithin(target, top)).map((top) => path + top.slice(target.length))
  );
  const relative = (path: string) => shortenWithin(tops.find((top) => isWithin(top, path)) ?? tops[0]!, path);
  const turns = fold.turns.map((turn) => ({
    ...turn,
    files: turn.files.map((file) => ({ ...file, path: relative(file.path) })).filter(({ path }) =>
      !isAbsolute(path) && !/^(?:~|\.\.)/.test(path)
    ),
  }));
  const named = (name: string, ...paths: (string | undefined)[]) => paths.flatMap((path) => path ? { path, name } : []);
  const clean = pathRemover([
    ...named("rouse", EXECUTABLE),
    ...named(".", ...tops, ...aliases),
    ...named("~", real.userHome, userHome()),
    ...named("~/.rouse", real.rouseHome, home.root),
  ]);
  return threadSchema(clean).parse({
    ...fold,
    format: FORMAT_NAME,
    version: FORMAT_VERSION,
    host: thread.host,
    branch: branchOf(thread),
    goal: steeringOf(home, thread.conversation, work).goal,
    turns,
    notes,
  });
}

/** Replaces each folder in a text, also as a host spells it in the name of a folder of its own. */
function pathRemover(names: { path: string; name: string }[]): (text: string) => string {
  const escaped = (path: string) => path.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  const patterns = names.filter(({ path }) => dirname(path) !== path).sort((a, b) => longestFirst(a.path, b.path))
    .map(({ path, name }) => {
      const spellings = [path, path.replaceAll("\\", "/"), path.replace(/[^A-Za-z0-9]/g, "-")].map(escaped);
      return { pattern: new RegExp(`(?:${spellings.join("|")})(?:([\\\\/])|(?![\\w-]))`, "g"), name };
    });
  return (text) =>
    patterns.reduce(
      (rest, { pattern, name }) => rest.replace(pattern, (_, slash = "") => name === "." && slash ? "" : name + slash),
      text,
    );
}

function longestFirst(a: string, b: string): number {
  return b.length - a.length;
}
