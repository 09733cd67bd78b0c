// From events to an answer: ask the reflexes, confine the process, run them, and merge what they say.
import type { Access } from "../platform/confine.ts";
import { enabledReflexes, type ReflexRow, wants } from "../reflexes/table.ts";
import type { Answer, Event } from "../core/event.ts";
import type { StandingHold } from "../reflexes/hold.ts";
import { type Outcome, type Reaction, type Result, type Scene, type Section, THREAD_TOLD } from "../core/reflex.ts";
import { takeWaitingSections, WAITING_SECTIONS } from "./schedule.ts";
import { swallow } from "../state/swallow.ts";
import { isWithin } from "../platform/path.ts";
import { contextOf } from "./context.ts";
import { mayAskToUnblock } from "./idle.ts";
import type { Share } from "./duplicates.ts";

interface PlannedReaction {
  reflex: ReflexRow;
  event: Event;
  reaction: Reaction;
  /** Whether it checks a standing hold again. */
  recheck: boolean;
}

/** This entry's share in answering an event for which the host may have started others too. */
export type ShareOf = (event: Event) => Share;

const PROJECT_REFLEXES = ["rules", "thread", "briefing"];
const PASS_ON = "[Rouse] This host cannot show the user these lines. Pass on any that needs their attention.";

/**
 * `confine` is called once, after the reflexes have named their needs and before any of them runs.
 * `notices` come before those of the reflexes.
 */
export async function respond(
  events: Event[],
  scene: Scene,
  confine: (needs: Access[]) => void,
  notices: string[] = [],
  shareOf?: ShareOf,
): Promise<Answer> {
  const { call, host, home, marks, slot } = scene;
  const action = events.findLast((event) => event.kind === "prompt" || event.kind === "tool");
  const results = await react(events, action, scene, confine, shareOf);
  if (!results) {
    scene.afterAnswer.length = 0;
    return {};
  }
  const outcomes: Result[] = [{ notices }, ...results];

  if (host.hidesNotices && (notices.length > 0 || events.some(({ kind }) => kind === "start"))) {
    const body = noticeOf(outcomes);
    if (body) outcomes.unshift({ sections: [{ part: slot.parts[0]!, heading: PASS_ON, body }] });
  }
  if (call.takesContext && !call.forgetsContext && !slot.layout && marks.has(WAITING_SECTIONS)) {
    outcomes.push({ sections: await swallow(home, "schedule", () => takeWaitingSections(marks)) });
  }
  const answer = merge(outcomes, scene);
  answer.context = await contextOf(sectionsOf(outcomes, scene), events, answer, scene);
  const tellsThread = slot.page === 1 &&
    sectionsOf(outcomes, scene).some(({ part, body }) => part === "thread" && body);
  if (tellsThread && !(action && answer.stop)) scene.afterAnswer.push(() => marks.set(THREAD_TOLD));
  if (action && answer.context && !call.takesContext && !answer.stop) {
    const sections = outcomes.flatMap((outcome) => outcome.sections ?? []);
    await swallow(home, "schedule", async () => (await import("./keep.ts")).keepForLater(sections, scene));
  }
  return answer;
}

/** Undefined when another entry answers. */
async function react(
  events: Event[],
  action: Event | undefined,
  scene: Scene,
  confine: (needs: Access[]) => void,
  shareOf?: ShareOf,
): Promise<Result[] | undefined> {
  const reflexes = enabledReflexes(scene.config);
  const holding = action ? reflexes.filter(({ name }) => scene.marks.has(`hold-${name}`)) : [];
  const steps = await plan(events, reflexes, scene);
  for (const reflex of holding) await addReaction(steps, { reflex, event: action!, recheck: true }, scene);
  const mayUnblock = action?.kind === "prompt" && mayAskToUnblock(action.text);
  if (steps.length === 0 && holding.length === 0 && !mayUnblock) return [];

  const share = await swallow(scene.home, "duplicates", () => shareOf?.(events[0]!));
  if (share === "none") return undefined;

  confine(
    steps.map(({ reaction: { access } }) => ({ ...access, net: false, run: access?.run && action?.kind !== "tool" })),
  );

  const outcomes: Outcome[] = [];
  const placed: StandingHold[] = [];
  steps.sort((a, b) => reflexes.indexOf(a.reflex) - reflexes.indexOf(b.reflex));
  for (const { reflex, reaction, recheck } of steps) {
    if (share === "project" && !PROJECT_REFLEXES.includes(reflex.name)) continue;
    const outcome = await swallow(scene.home, reflex.name, () => reaction.run(sectionsOf(outcomes, scene)));
    if (!outcome) continue;
    outcomes.push(share === "project" ? withoutPersonalFiles(outcome, scene) : outcome);
    if (outcome.hold && scene.slot.page === 1) {
      const hold = (await import("../reflexes/hold.ts")).placeHold(outcome.hold, reflex.name, scene);
      if (hold && !recheck) placed.push(hold);
    } else if (recheck) scene.marks.delete(`hold-${reflex.name}`);
  }
  if (holding.length || placed.length || mayUnblock) {
    outcomes.unshift(...await (await import("./enforce.ts")).enforceHolds(placed, action, scene));
  }
  return outcomes;
}

function withoutPersonalFiles(outcome: Outcome, { project, home }: Scene): Outcome {
  const isPersonal = ({ part, path }: Section) =>
    part === "briefing" && path !== undefined && !isWithin(project!.worktree, path) && !isWithin(home.state, path);
  return { ...outcome, sections: outcome.sections?.filter((section) => !isPersonal(section)) };
}

async function plan(events: Event[], reflexes: ReflexRow[], scene: Scene): Promise<PlannedReaction[]> {
  const steps: PlannedReaction[] = [];
  for (const event of events) {
    for (const reflex of reflexes) {
      const delivers = (reflex.parts ?? ["briefing"]).some((part) => scene.slot.parts.includes(part));
      if (delivers && await wants(reflex, event, scene)) {
        await addReaction(steps, { reflex, event, recheck: false }, scene);
      }
    }
  }
  return steps;
}

async function addReaction(
  steps: PlannedReaction[],
  step: Omit<PlannedReaction, "reaction">,
  scene: Scene,
): Promise<void> {
  const reaction = await swallow(scene.home, step.reflex.name, async () => {
    const module = await step.reflex.load();
    return (step.recheck ? module.recheck : module.react)?.(step.event, scene);
  });
  if (reaction) steps.push({ ...step, reaction });
}

function sectionsOf(outcomes: Outcome[], { slot }: Scene): Section[] {
  return distinct(outcomes.flatMap((outcome) => outcome.sections ?? []))
    .filter(({ part }) => slot.parts.includes(part))
    .sort((a, b) => slot.parts.indexOf(a.part) - slot.parts.indexOf(b.part));
}

function merge(outcomes: Result[], { slot }: Scene): Answer {
  const verdicts = outcomes.flatMap(({ verdict }) => verdict ?? []);
  return {
    notice: slot.page === 1 ? noticeOf(outcomes) : undefined,
    verdict: verdicts.find(({ decision }) => decision === "deny") ?? verdicts[0],
    model: outcomes.find(({ model }) => model)?.model,
    stop: outcomes.find(({ stop }) => stop)?.stop,
    aboutHold: outcomes.some(({ aboutHold }) => aboutHold) || undefined,
  };
}

function noticeOf(outcomes: Outcome[]): string | undefined {
  return [...new Set(outcomes.flatMap(({ notices }) => notices ?? []))].join("\n") || undefined;
}

// One call can stand for a start and a compaction at once, and both may bring the same file.
function distinct(sections: Section[]): Section[] {
  return sections.filter(({ body, path }, index) =>
    !body || sections.findIndex((other) => other.body === body && other.path === path) === index
  );
}
