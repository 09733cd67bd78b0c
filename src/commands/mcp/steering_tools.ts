// The tools by which an agent sees and corrects the state of the work.
import * as z from "zod";
import { type Card, hasEnded, recentCards } from "../../history/cards.ts";
import { conversationWithId } from "../../history/search/find.ts";
import { statusReader } from "../../history/status.ts";
import { factsOf } from "../../platform/files.ts";
import { MINUTE, now } from "../../platform/system.ts";
import { statusJson } from "../status.ts";
import { currentWork, goalText, requireOfProject, setGoal, threadText, threadToResume } from "../steer/work.ts";
import { type LoadContext, type ProjectContext, requireProject, workspaceFor } from "./context.ts";
import type { McpServer } from "./sdk.ts";
import { ADDS, project, READS, result } from "./tool_parts.ts";
import { ownSession } from "./views.ts";
import { carryOn, closeWork } from "../../history/carry_on.ts";
import { syncThread } from "../../history/sync.ts";

export function addSteering(server: McpServer, load: LoadContext): void {
  server.registerTool("status", {
    title: "Status of the work",
    description: "Tells for each worktree of this repository its goal, state, next step and handoffs.",
    inputSchema: { project },
    annotations: READS,
  }, async ({ project: wanted }) => {
    const { home, config, project } = requireProject(await load(wanted));
    return result(JSON.stringify({ worktrees: (await statusReader(home, config, project).read()).map(statusJson) }));
  });

  server.registerTool("goal", {
    title: "Set the goal",
    description: "Sets the goal of the current work, when the user says that the one shown is wrong.",
    inputSchema: { project, text: z.string().describe("One sentence") },
    annotations: ADDS,
  }, async ({ project: wanted, text }) => {
    const context = requireProject(await load(wanted));
    setGoal(context.home, currentWork(context.home, context.project, callerOf(context)), goalText(text), true);
    return result(`Goal: ${goalText(text)}`);
  });

  server.registerTool("done", {
    title: "Close the work",
    description:
      "Closes the current work, when the user says it is finished, so that the next conversation starts clean.",
    inputSchema: { project },
    annotations: ADDS,
  }, async ({ project: wanted }) => {
    const context = requireProject(await load(wanted));
    const { home, project } = context;
    const caller = callerOf(context);
    const work = currentWork(home, project, caller);
    closeWork(home, await syncThread(home, work), now(), caller !== undefined);
    return result(`Done: ${work.goal ?? "the work here"}`);
  });

  server.registerTool("resume", {
    title: "Carry on an older thread",
    description: "Makes an older thread the current work, when the user asks to go back to it, and returns it.",
    inputSchema: { project, session: z.string().describe("An id from find_threads") },
    annotations: ADDS,
  }, async ({ project: wanted, session }) => {
    const context = requireProject(await load(wanted));
    const { home, config, project } = context;
    const id = await ownSession(await workspaceFor(context), session.trim());
    const older = requireOfProject(await conversationWithId(home, id), project);
    carryOn(home, await threadToResume(home, older), project.worktree, now(), callerOf(context));
    return result(await threadText(home, config, project, older));
  });
}

// A request does not name its conversation, but the caller's transcript has only just been written to.
function callerOf({ home, project }: ProjectContext): Card | undefined {
  const writtenAt = ({ transcript }: Card) => factsOf(transcript ?? "")?.modified ?? 0;
  return recentCards(home, project)
    .filter((card) =>
      card.worktree === project.worktree && now() - writtenAt(card) < 5 * MINUTE && !hasEnded(home, card)
    )
    .sort((a, b) => writtenAt(b) - writtenAt(a))[0];
}
