// The texts that the server's resources, prompts and tools share.
import { readBriefing } from "../../reflexes/briefing/sections.ts";
import { fit } from "../../core/fit.ts";
import type { Section } from "../../core/reflex.ts";
import type { Cap } from "../../core/host.ts";
import { digestJson } from "../reentry/json.ts";
import { reenter, type Request } from "../reentry/reentry.ts";
import { settingOf } from "../../history/search/setting.ts";
import { reportText } from "../reentry/text.ts";
import { readRules } from "../../reflexes/rules/read.ts";
import { rulesSection } from "../../reflexes/rules/section.ts";
import { emptyBrief, latestBrief } from "../../history/briefs.ts";
import { planWake } from "../../reflexes/wake/wake.ts";
import { wakesOnStart } from "../../reflexes/wake/woken.ts";
import { type Desk, isOn, type ProjectDesk, whichProject } from "./desk.ts";

/** Hosts cut a tool's result too, some at 10,000 tokens. What does not fit is named instead. */
const RESULT_CAP: Cap = { limit: 39_000, unit: "bytes" };

export function remark(text: string): Section {
  return { part: "briefing", heading: `[Rouse] ${text}`, body: "" };
}

/** A file that cannot be delivered is named, with its cure. */
export async function rulesOf({ project, config }: ProjectDesk): Promise<Section[]> {
  const { files, faults } = await readRules(project, config);
  return [
    ...faults.map(({ message }) => remark(`${message} Tell the user before you go on.`)),
    ...files.map(rulesSection),
  ];
}

export async function threadOf({ home, config, project }: ProjectDesk): Promise<Section[]> {
  const { read, cards } = latestBrief(home, config, project);
  return [(await read())?.section ?? await emptyBrief(home, config, project, cards) ?? []].flat();
}

export function briefingOf(desk: Desk): Section[] {
  const { sections, problems } = readBriefing(desk);
  for (const { handoff } of sections) if (handoff) desk.seenHandoffs.add(handoff);
  return [...problems.map(remark), ...sections];
}

/** A `reload` is the agent's own doing, in mid-task: it loads the private tiers only where every start would. */
export async function wakeText(desk: Desk, { names, reload }: { names?: string[]; reload?: boolean }): Promise<string> {
  const { config, project } = desk;
  const sections = project ? [] : [remark(`No rules and no thread were loaded. ${whichProject(config)}`)];
  if (project && isOn(config, "rules")) sections.push(...await rulesOf({ ...desk, project }));
  const loadsTiers = isOn(config, "wake") && (!reload || wakesOnStart(desk));
  const wake = loadsTiers
    ? await (await planWake({ ...desk, names, occasion: reload ? "unasked" : "asked" })).run()
    : undefined;
  const [status = [], ...tiers] = wake?.sections ?? [];
  if (project && isOn(config, "thread") && !tiers.some(({ part }) => part === "thread")) {
    sections.push(...await threadOf({ ...desk, project }));
  }
  if (isOn(config, "briefing")) sections.push(...briefingOf(desk));
  return fit([status, sections, tiers].flat(), RESULT_CAP) ||
    "[Rouse] This project has no rules file and no thread yet.";
}

export async function reentryText({ home, config, project }: ProjectDesk, request: Request): Promise<string> {
  // Clients send an empty string for an argument that was left blank.
  const session = request.session || undefined;
  const report = await reenter(await settingOf(home, config, project.worktree), { ...request, session });
  return request.mind === "agent" ? JSON.stringify(digestJson(report)) : reportText(report);
}
