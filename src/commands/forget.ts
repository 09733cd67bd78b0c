import type { Command, Input } from "../cli/command.ts";
import { UsageError } from "../platform/errors.ts";
import { openProject, requireConfig } from "../cli/context.ts";
import { print } from "../cli/output.ts";
import { didYouMean } from "../platform/suggest.ts";
import type { Access } from "../platform/confine.ts";
import { realPath } from "../platform/files.ts";
import { resolve } from "../platform/path.ts";
import { expandHome, tildePath, WORKING_DIRECTORY } from "../platform/system.ts";
import { clip, plural } from "../platform/text.ts";
import { type Config, lastGoodFile } from "../state/config.ts";
import { eraseEverything } from "../history/erase.ts";
import { projectEraser } from "../history/erase_project.ts";
import { confineCommand, type Home } from "../state/home.ts";
import { findProject } from "../state/project.ts";
import { recentCards } from "../history/cards.ts";
import type { Conversation } from "../history/conversation.ts";
import { planForget } from "../history/forget_thread.ts";
import { latestWorkIn } from "../history/latest.ts";
import { conversationWithId, NoSuchSession } from "../history/search/find.ts";
import { keptWithId } from "../history/search/forget_copies.ts";
import { repositoriesNamed } from "../state/parent_folder.ts";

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
    const { what, access = {}, erase } = await choose(input, ids[0]);
    confineCommand(input.home, access);
    if (!input.has("dry-run")) await erase();
    print(`${input.has("dry-run") ? "Would forget" : "Forgot"} ${what}`);
  },
};

interface Target {
  what: string;
  access?: Access;
  erase(): void | Promise<void>;
}

async function choose({ home, has, value }: Input, id: string | undefined): Promise<Target> {
  // The last good config holds nobody's words, and may be all that keeps the user's deny list in force.
  if (has("all")) return { what: "everything.", erase: () => eraseEverything(home, lastGoodFile(home)) };
  if (id) return threadTarget(home, await conversationToForget(home, id.trim()));
  const config = await requireConfig(home);
  if (has("project")) {
    const root = projectRoot(config, value("project")!);
    return { what: `all about ${tildePath(root)}.`, erase: projectEraser(home, config, root) };
  }
  const project = await openProject(home, config);
  const latest = latestWorkIn(recentCards(home, project), project);
  if (!latest) throw new UsageError("There is no thread here to forget. For notes and logs, use --project . or --all.");
  return threadTarget(home, latest);
}

// Its passages may have outlived both its transcript and its thread.
function conversationToForget(home: Home, id: string): Promise<Conversation> {
  return conversationWithId(home, id).catch((error) => {
    const kept = error instanceof NoSuchSession && keptWithId(home, id);
    if (!kept) throw error;
    return kept;
  });
}

async function threadTarget(home: Home, conversation: Conversation): Promise<Target> {
  const { count, title, access, erase } = await planForget(home, conversation);
  return { what: `${plural(count, "conversation")}: ${clip(title, 100)}`, access, erase };
}

// A project that was deregistered or deleted can still be named by its folder.
function projectRoot(config: Config, wanted: string): string {
  const registered = Object.hasOwn(config.projects, wanted) ? config.projects[wanted]!.root : undefined;
  const folder = resolve(WORKING_DIRECTORY, expandHome(registered ?? wanted));
  if (registered || /^[./~]|[\\/]/.test(wanted)) {
    const project = findProject(config, folder);
    return project?.folder ?? project?.repository ?? realPath(folder) ?? folder;
  }
  const [only, other] = repositoriesNamed(config, wanted);
  if (other) {
    throw new UsageError(`Both ${tildePath(only!)} and ${tildePath(other)} are called ${wanted}. Give the folder.`);
  }
  if (only) return projectRoot(config, only);
  const names = Object.keys(config.projects);
  throw new UsageError(
    `There is no project "${wanted}".${didYouMean(wanted, names) || ` Registered: ${names.join(", ") || "none"}.`}`,
  );
}
