import type { Command, Input } from "../cli/command.ts";
import { UsageError } from "../platform/errors.ts";
import { openProject, requireConfig } from "../cli/context.ts";
import { print } from "../cli/output.ts";
import { didYouMean } from "../platform/suggest.ts";
import { realPath } from "../platform/files.ts";
import { readBranch } from "../platform/git.ts";
import { resolve } from "../platform/path.ts";
import { expandHome, tildePath, WORKING_DIRECTORY } from "../platform/system.ts";
import { clip, plural } from "../platform/text.ts";
import type { Config } from "../state/config.ts";
import { eraseConversations, eraseEverything } from "../history/erase.ts";
import { projectEraser } from "../history/erase_project.ts";
import { confineCommand, type Home } from "../state/home.ts";
import { findProject } from "../state/project.ts";
import { retireRecord } from "../state/records.ts";
import { recentCards } from "../history/cards.ts";
import type { Conversation } from "../history/conversation.ts";
import { titleOf } from "../history/fold/goal.ts";
import { tasksOf } from "../history/fold/tasks.ts";
import { latestWork } from "../history/latest.ts";
import { workOf } from "../history/lineage.ts";
import { loadThread, newThread, storedConversations } from "../history/thread.ts";

export const command: Command = {
  summary: "Erase a thread, a project or everything that Rouse has stored",
  operands: "[ID]",
  details:
    "With no argument: the latest thread here, with the conversations that it continues. Notes and log lines go too,\n" +
    "and no catch-up from a transcript brings any of it back. The hosts' own transcripts are not touched.",
  flags: {
    "session": { value: "ID", about: "The thread with this id or prefix, as rouse sessions lists it" },
    "project": { value: "NAME", about: "All of this project; a folder such as . works too" },
    "all": { about: "Everything" },
    "dry-run": { about: "Say what would be erased" },
  },
  examples: [
    ["rouse forget", "Start the next conversation here without the latest thread"],
    ["rouse forget --project .", "Erase everything about this project"],
    ["rouse forget --all", "Erase all stored state"],
  ],

  async run(input) {
    const ids = [...input.words, ...input.values("session")];
    if (ids.length + Number(input.has("project")) + Number(input.has("all")) > 1) {
      throw new UsageError("Name one thing to forget: a thread's id, --project NAME or --all.");
    }
    if (ids[0]?.trim() === "") {
      throw new UsageError("The id is empty, so nothing was erased. rouse sessions lists the ids.");
    }
    const { what, erase } = await choose(input, ids[0]);
    confineCommand(input.home);
    if (!input.has("dry-run")) erase();
    print(`${input.has("dry-run") ? "Would forget" : "Forgot"} ${what}`);
  },
};

interface Target {
  what: string;
  erase(): void;
}

async function choose({ home, has, value }: Input, id: string | undefined): Promise<Target> {
  if (has("all")) return { what: "everything.", erase: () => eraseEverything(home) };
  if (id) return threadTarget(home, byId(home, id));
  const config = await requireConfig(home);
  if (has("project")) {
    const root = projectRoot(config, value("project")!);
    return { what: `all about ${tildePath(root)}.`, erase: projectEraser(home, config, root) };
  }
  const { repository, worktree, checkout } = await openProject(home, config);
  const latest = latestWork(recentCards(home, repository), worktree, checkout && readBranch(checkout));
  if (!latest) throw new UsageError("There is no thread here to forget. For notes and logs, use --project . or --all.");
  return threadTarget(home, latest);
}

function threadTarget(home: Home, identity: Conversation): Target {
  const { fold, lineage, notes } = workOf(home, loadThread(home, identity.conversation) ?? newThread(identity));
  const conversations = [...lineage, identity.conversation];
  return {
    what: `${plural(conversations.length, "conversation")}: ${
      clip(titleOf(tasksOf(fold).at(-1)) ?? identity.session, 100)
    }`,
    erase() {
      for (const note of notes) retireRecord(home, note);
      eraseConversations(home, conversations, identity.repository);
    },
  };
}

function byId(home: Home, id: string): Conversation {
  const matches = storedConversations(home).flatMap((conversation) => loadThread(home, conversation) ?? [])
    .filter(({ session, conversation }) => session.startsWith(id) || conversation === id);
  if (matches.length === 1) return matches[0]!;
  if (matches.length === 0) throw new UsageError(`No stored thread has the id ${id}. rouse sessions lists them.`);
  throw new UsageError(`${id} fits several threads: ${matches.slice(0, 10).map(({ session }) => session).join(", ")}.`);
}

// A project that was deregistered or deleted can still be named by its folder.
function projectRoot(config: Config, wanted: string): string {
  const registered = Object.hasOwn(config.projects, wanted) ? config.projects[wanted]!.root : undefined;
  const folder = resolve(WORKING_DIRECTORY, expandHome(registered ?? wanted));
  if (registered || /^[./~]|[\\/]/.test(wanted)) {
    const project = findProject(config, folder);
    return project?.folder ?? project?.repository ?? realPath(folder) ?? folder;
  }
  const names = Object.keys(config.projects);
  throw new UsageError(
    `There is no project "${wanted}".${didYouMean(wanted, names) || ` Registered: ${names.join(", ") || "none"}.`}`,
  );
}
