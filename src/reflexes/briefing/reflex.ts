import { catchUp, unfinished } from "./catch_up.ts";
import { archiveCurrentState } from "./current_state.ts";
import { briefingGiven } from "./given.ts";
import { requestRewrite } from "./heartbeat.ts";
import { archiveHandoff, hasHandoffs, noteShown, pendingHandoffs, shownTo } from "./pending.ts";
import { findPersonalFiles } from "../../state/personal.ts";
import { type Briefing, briefingAccess, type BriefingRequest, readBriefing } from "./sections.ts";
import type { Outcome, Reaction, Reflex, Scene } from "../../core/reflex.ts";
import { swallow } from "../../state/swallow.ts";
import { isPermitted } from "../../platform/confine.ts";
import type { Project } from "../../state/project.ts";
import { type Card, recentCards } from "../../history/cards.ts";

export const react: Reflex = (event, scene) => {
  if (scene.call.agent) return undefined;
  if (event.kind === "start") return open(scene, event.source === "resumed");
  if (event.kind === "end") return scene.project && close(scene, scene.project);
  const request = requestOf(scene);
  return { access: briefingAccess(request), run: () => give(readBriefing(request, ["soul", "state"]), scene) };
};

function requestOf({ home, config, project }: Scene, cards?: Card[]): BriefingRequest {
  return { home, config, project, cards, files: findPersonalFiles(home) };
}

function open(scene: Scene, resumed: boolean): Reaction {
  const { home, config, project, marks, conversation } = scene;
  const cards = project ? recentCards(home, project.repository) : [];
  const others = cards.filter((card) => card.conversation !== conversation);
  const behind = config.reflexes.thread === false ? [] : unfinished(home, others);
  const request = requestOf(scene, cards);
  const { read = [] } = briefingAccess(request);
  return {
    access: { read: [...read, ...behind.map(({ transcript }) => transcript!)], run: rewrites(scene) },
    async run() {
      await swallow(home, "briefing", () => catchUp(home, behind));
      cards.sort((a, b) => b.at - a.at);
      const briefing = resumed ? newsFor(scene, request) : readBriefing(request);
      const turns = cards.find((card) => card.conversation === conversation)?.turns ?? 0;
      const shown = briefing.sections.flatMap(({ handoff }) => handoff ?? []);
      await swallow(home, "briefing", () => noteShown(marks, shown, turns));
      await rewriteHeartbeat(scene, cards);
      return give(briefing, scene);
    },
  };
}

// A resumed conversation holds its briefing already, all but a handoff that someone else has left since.
function newsFor(scene: Scene, request: BriefingRequest): Briefing {
  const shown = shownTo(scene.marks);
  const { sections } = readBriefing(request, ["handoff"]);
  const news = sections.filter(({ handoff, author }) => !(handoff! in shown) && author !== scene.conversation);
  return { sections: news, problems: [] };
}

function give({ sections, problems }: Briefing, scene: Scene): Outcome {
  briefingGiven.set(scene, [...briefingGiven.get(scene) ?? [], ...sections]);
  return { sections, notices: problems.map((problem) => `Rouse: ${problem}`) };
}

function close(scene: Scene, project: Project): Reaction {
  const { home, conversation } = scene;
  return {
    access: { read: [project.worktree], run: rewrites(scene) },
    async run() {
      if (rewrites(scene) || hasHandoffs(home, project.worktree)) {
        const cards = recentCards(home, project.repository);
        await rewriteHeartbeat(scene, cards);
        settleHandoffs(scene, project, cards);
      }
      await archiveCurrentState(home, project, conversation);
      return undefined;
    },
  };
}

function settleHandoffs({ home, config, marks }: Scene, { worktree }: Project, cards: Card[]): void {
  const pending = pendingHandoffs(home, worktree, cards);
  // With no thread nothing tells whether work was done, and a handoff must not stay for ever.
  if (config.reflexes.thread !== false) return;
  for (const handoff of pending) if (handoff.id in shownTo(marks)) archiveHandoff(home, handoff);
}

function rewrites({ config, project }: Scene): boolean {
  return config.heartbeat.command !== undefined && project !== undefined;
}

async function rewriteHeartbeat(scene: Scene, cards: Card[]): Promise<void> {
  if (!rewrites(scene) || !isPermitted("run")) return;
  await swallow(scene.home, "heartbeat", () => requestRewrite(scene.home, scene.project!.repository, cards));
}
