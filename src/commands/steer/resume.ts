import { type Command, JSON_FLAG } from "../../cli/command.ts";
import { openProject } from "../../cli/context.ts";
import { print, printJson } from "../../cli/output.ts";
import { recentCards } from "../../history/cards.ts";
import { carryOn } from "../../history/carry_on.ts";
import { type Conversation, isImported } from "../../history/conversation.ts";
import { filesOf } from "../../history/read.ts";
import { conversationWithId } from "../../history/search/find.ts";
import { HOSTS, hostTitle } from "../../hosts/table.ts";
import { UsageError } from "../../platform/errors.ts";
import { exists } from "../../platform/files.ts";
import { typedCommand } from "../../platform/quote.ts";
import { now, tildePath } from "../../platform/system.ts";
import { confineCommand } from "../../state/home.ts";
import { projectPaths } from "../../state/project.ts";
import { isInAgentsShell, ownCard } from "../agent_shell.ts";
import { instructionOf, storeOrPrint } from "../store_or_print.ts";
import { configWithThread, requireOfProject, threadText, threadToResume } from "./work.ts";
import { cardOf } from "../../history/card_of.ts";

export const command: Command = {
  summary: "Carry on an older thread, in any agent",
  operands: "ID",
  details: "The next conversation in this worktree starts with it. Run by an agent, it prints the thread, and that\n" +
    "conversation carries it on. rouse sessions lists the ids; the start of one is enough.",
  flags: { json: JSON_FLAG },
  examples: [["rouse resume 3f9c1a7e", "Also prints the host's own command for reopening that conversation"]],
  async run(input) {
    const { home, words, has } = input;
    const id = words.length === 1 ? words[0]!.trim() : "";
    if (!id) throw new UsageError("Give one id from rouse sessions, as in: rouse resume 3f9c1a7e");
    const config = await configWithThread(home);
    const project = await openProject(home, config);
    const older = requireOfProject(await conversationWithId(home, id), project);
    confineCommand(home, { read: [...projectPaths(project), ...await filesOf(older)], run: true });

    const thread = await threadToResume(home, older);
    const instruction = { ...instructionOf("resume", id), target: older.conversation };
    const heir = ownCard(recentCards(home, project));
    const saved = storeOrPrint(input, config, instruction, () => carryOn(home, thread, project.worktree, now(), heir));
    const { session, host: agent, goal } = cardOf(home, thread);
    const reopen = reopenCommand(older);
    if (has("json")) return printJson({ session, agent, goal: goal ?? null, reopen: reopen ?? null, saved });
    if (isInAgentsShell() || !saved) print(await threadText(home, config, project, older));
    else print(`The next conversation here carries on: ${goal ?? session}`);
    const where = older.worktree === project.worktree ? "" : `, in ${tildePath(older.worktree)}`;
    if (reopen) print(`To reopen it in ${hostTitle(older.host)} itself${where}: ${reopen}`);
  },
};

/** Undefined when the host has no such command, or no longer has the conversation. */
function reopenCommand(work: Conversation): string | undefined {
  const words = HOSTS.find(({ name }) => name === work.host)?.reopen?.split(" ");
  const isKept = work.transcript && exists(work.transcript) && !isImported(work.conversation);
  return words && isKept ? typedCommand([...words, work.session]) : undefined;
}
