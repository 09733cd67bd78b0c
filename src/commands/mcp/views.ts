// The texts that the server's resources, prompts and tools share.
import { readBriefing } from "../../reflexes/briefing/sections.ts";
import { fit } from "../../core/fit.ts";
import { reportDelivered } from "../../core/pages.ts";
import { archiveTakenUp } from "../../reflexes/briefing/take_up.ts";
import { listCards } from "../../history/search/catalogue.ts";
import type { Section } from "../../core/reflex.ts";
import type { Cap } from "../../core/host.ts";
import { digestJson } from "../reentry/json.ts";
import { reenter, type ReentryRequest } from "../reentry/reentry.ts";
import type { Workspace } from "../../history/search/workspace.ts";
import { reportText } from "../reentry/text.ts";
import { readRules } from "../../reflexes/rules/read.ts";
import { rulesSections } from "../../reflexes/rules/section.ts";
import { emptyBrief, latestBrief } from "../../history/briefs.ts";
import { planWake } from "../../reflexes/wake/wake.ts";
import { wakesOnStart } from "../../reflexes/wake/woken.ts";
import { isOn, type ProjectContext, type RequestContext, workspaceFor } from "./context.ts";
import { standingNotes } from "../../history/standing_notes.ts";
import { standingSections } from "../../history/standing_section.ts";

/** Hosts cut a tool's result too, some at 10,000 tokens. What does not fit is named instead. */
const RESULT_CAP: Cap = { limit: 39_000, unit: "bytes" };

function remark(text: string): Section {
  return { part: "briefing", heading: `[Rouse] ${text}`, body: "" };
}

/** A file that cannot be delivered is named, with its cure. */
export async function rulesOf({ project, config }: ProjectContext): Promise<Section[]> {
  const { files, faults, leftOut } = await readRules(project, config);
  return [
    ...faults.map(({ message }) => remark(`${message} Tell the user before you go on.`)),
    ...rulesSections({ files, leftOut }),
  ];
}

export async function threadOf({ home, config, project }: ProjectContext): Promise<Section[]> {
  const { read, cards } = latestBrief(home, config, project);
  const thread = (await read())?.section ?? await emptyBrief(home, config, project, cards);
  return [...standingSections(standingNotes(home, project)), ...thread ? [thread] : []];
}

export async function briefingOf(context: RequestContext): Promise<Section[]> {
  const { home, project, deliveredHandoffs } = context;
  if (project) await archiveTakenUp(home, project);
  const { sections, problems } = readBriefing({ ...context, onHandoffDelivered: (id) => deliveredHandoffs.add(id) });
  return [...problems.map(remark), ...sections];
}

/** A `reload` is the agent's own doing, in mid-task: it loads the private tiers only where every start would. */
export async function wakeText(
  context: RequestContext,
  { names, reload }: { names?: string[]; reload?: boolean },
): Promise<string> {
  const { config, project } = context;
  const sections = project ? [] : [remark(`No rules and no thread were loaded. ${context.whyNoProject}`)];
  if (project && isOn(config, "rules")) sections.push(...await rulesOf({ ...context, project }));
  const loadsTiers = isOn(config, "wake") && (!reload || wakesOnStart(context));
  const wake = loadsTiers
    ? await (await planWake({ ...context, names, occasion: reload ? "unasked" : "asked" })).run()
    : undefined;
  const [status = [], ...tiers] = wake?.sections ?? [];
  if (project && isOn(config, "thread")) {
    const isTold = tiers.some(({ part }) => part === "thread");
    sections.push(
      ...isTold ? standingSections(standingNotes(context.home, project)) : await threadOf({ ...context, project }),
    );
  }
  if (isOn(config, "briefing")) sections.push(...await briefingOf(context));
  const { text } = fit([status, sections, tiers].flat(), RESULT_CAP);
  reportDelivered(sections, text);
  return text || "[Rouse] This project has no rules file and no thread yet.";
}

export async function reentryText(context: ProjectContext, request: ReentryRequest): Promise<string> {
  const workspace = await workspaceFor(context);
  const wanted = request.session?.trim();
  const report = await reenter(workspace, {
    ...request,
    session: wanted ? await ownSession(workspace, wanted) : undefined,
  });
  return request.mind === "agent" ? JSON.stringify(digestJson(report)) : reportText(report);
}

// The command takes any id and any file. An agent may name only what `find_threads` would list.
export async function ownSession(workspace: Workspace, wanted: string): Promise<string> {
  const matches = (await listCards(workspace))
    .filter(({ session, transcript }) =>
      session.toLowerCase().startsWith(wanted.toLowerCase()) || transcript === wanted
    );
  const ids = [...new Set(matches.map(({ session }) => session))];
  if (ids.length === 1) return ids[0]!;
  if (ids.includes(wanted)) return wanted;
  const problem = ids.length === 0 ? "No thread of this project has" : "Several threads have";
  throw new Error(`${problem} an id that starts with "${wanted}". Take one from find_threads.`);
}
