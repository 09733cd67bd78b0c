import { type Command, type Input, JSON_FLAG } from "../cli/command.ts";
import { requireConfig, requireProject } from "../cli/context.ts";
import { print, printJson, warn } from "../cli/output.ts";
import type { Answer, Call, Event } from "../core/event.ts";
import { type Moment, slotArguments } from "../core/slot.ts";
import { loadReceipt } from "../edit/receipt.ts";
import { recentCards } from "../history/cards.ts";
import type { Conversation } from "../history/conversation.ts";
import { isJournal } from "../history/journal.ts";
import { latestWorkIn } from "../history/latest.ts";
import { conversationWithId } from "../history/search/find.ts";
import { readFlags } from "../hook/options.ts";
import { respond } from "../hook/respond.ts";
import { sceneOf } from "../hook/handle.ts";
import { locate } from "../hook/locate.ts";
import { withStoredWork } from "../hook/stored_work.ts";
import { HOST_NAMES } from "../hosts/setups.ts";
import { findHost } from "../hosts/table.ts";
import { confine } from "../platform/confine.ts";
import { UsageError } from "../platform/errors.ts";
import { makeTemporaryFolder, remove } from "../platform/files.ts";
import { IS_WINDOWS } from "../platform/path.ts";
import { fileSystemRoots } from "../platform/permission_flags.ts";
import { onInterrupt, randomId, WORKING_DIRECTORY } from "../platform/system.ts";
import type { Config } from "../state/config.ts";
import type { Home } from "../state/home.ts";
import { suspendJobs } from "../state/jobs.ts";
import { livingProjects, type Project } from "../state/project.ts";
import { ownCard } from "./agent_shell.ts";
import { copyState } from "./copy_state.ts";
import { layoutFor } from "./install/layout.ts";
import { requireOfProject } from "./steer/work.ts";

export const command: Command = {
  summary: "Print what an agent would be told here",
  details:
    "The hooks' own code runs on a throw-away copy of Rouse's state, so nothing changes. Your pre-flight checks\n" +
    "are not run. Rules that the host loads by itself are not repeated at a start, so they are not shown for one.",
  flags: {
    at: { choices: ["start", "compaction"], about: "The moment (default: start, or compaction with --session)" },
    session: { value: "ID", about: "For this conversation: its compaction, or its start when reopened" },
    host: {
      choices: HOST_NAMES,
      about: "Default: the last one used here",
    },
    json: JSON_FLAG,
  },
  examples: [
    ["rouse show", "What a new conversation here would start with"],
    ["rouse show --at compaction", "What the latest one would get back after a compaction"],
  ],
  async run(input) {
    const config = await requireConfig(input.home);
    const project = requireProject(config);
    const at = input.value("at") ?? (input.has("session") ? "compaction" : "start");
    const moment = at === "start" ? "start" : "compacted";
    const call = await callFor(input, project, moment);

    const state = makeTemporaryFolder("rouse-show-");
    onInterrupt(() => remove(state));
    confine({ read: fileSystemRoots(IS_WINDOWS), write: [state], run: true });
    suspendJobs();
    try {
      const home = { ...input.home, state };
      copyState(input.home, home, project, call.conversation);
      const answers = await answersTo(call, moment, home, config);
      const joined = (part: "context" | "notice", gap: string) =>
        answers.flatMap((answer) => answer[part] ?? []).join(gap).replaceAll(state, () => input.home.state);
      const [context, notice] = [joined("context", "\n\n"), joined("notice", "\n")];
      if (input.has("json")) return printJson({ host: call.host, at, context, notice });
      if (context) print(context);
      else warn("rouse: The agent would be told nothing.");
    } finally {
      remove(state);
    }
  },
};

type HostCall = Call & { host: string; conversation?: string };

async function callFor({ home, value }: Input, project: Project, moment: Moment): Promise<HostCall> {
  const cards = recentCards(home, project);
  const latest = ownCard(cards) ??
    latestWorkIn(cards, project);
  const id = value("session");
  let known: Conversation | undefined = moment === "compacted" ? latest : undefined;
  if (id) known = requireOfProject(await conversationWithId(home, id.trim()), project);
  if (known && (value("host") ?? known.host) !== known.host) {
    throw new UsageError(`That conversation ran in ${known.host}. Leave out --host.`);
  }
  const wired = Object.keys(loadReceipt(home).hosts);
  const preferred = [known?.host, value("host"), latest?.host, HOST_NAMES.find((name) => wired.includes(name))];
  const host = preferred.find((name) => name && HOST_NAMES.includes(name)) ?? HOST_NAMES[0]!;
  const event: Event = moment === "start" ? { kind: "start", source: known ? "resumed" : "fresh" } : { kind: moment };
  return {
    host,
    conversation: known?.conversation,
    name: "show",
    session: known?.session ?? `show-${randomId()}`,
    cwd: WORKING_DIRECTORY,
    ...(isJournal(known?.transcript) ? { entries: [] } : { transcript: known?.transcript }),
    events: [event],
    takesContext: true,
  };
}

/** One for each hook entry that `install` gives this moment. */
async function answersTo(call: HostCall, moment: Moment, home: Home, real: Config): Promise<Answer[]> {
  const config = { ...real, reflexes: { ...real.reflexes, update: false } };
  const { adapter: host } = await findHost(call.host).load();
  const isShared = host.cap?.followsUp === true;
  const layout = isShared ? await layoutFor({ home, config, projects: livingProjects(config) }, moment, host) : {};
  const answers: Answer[] = [];
  for (const flags of slotArguments(layout)) {
    const scene = sceneOf(host, call, home, config, readFlags(flags).options);
    locate(scene, {});
    answers.push(await withStoredWork(scene, () => respond(call.events, scene, () => {})));
  }
  return answers;
}
