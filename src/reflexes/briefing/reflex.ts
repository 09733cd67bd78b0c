import { catchUp, unfinished } from "./catch_up.ts";
import { archiveCurrentState } from "./current_state.ts";
import { requestRewrite } from "./heartbeat.ts";
import { archiveTakenUp, deliveredTo, markDelivered } from "./take_up.ts";
import { listRecords } from "../../state/records.ts";
import type { Handoff } from "../../history/handoffs.ts";
import { findPersonalFiles } from "../../state/personal.ts";
import { type Briefing, briefingAccess, type BriefingRequest, readBriefing } from "./sections.ts";
import type { Outcome, Reaction, Reflex, Scene } from "../../core/reflex.ts";
import { load } from "../../state/store.ts";
import { swallow } from "../../state/swallow.ts";
import { isPermitted } from "../../platform/confine.ts";
import type { Project } from "../../state/project.ts";
import { projectCards } from "../../history/own_conversation.ts";
import { type Card, cardFile, recentCards } from "../../history/cards.ts";

export const react: Reflex = (event, scene) => {
  if (scene.call.agent) return undefined;
  if (event.kind === "start") return open(scene, event.source);
  if (event.kind === "end") return scene.project && close(scene, scene.project);
  return reload(scene);
};

function requestOf(scene: Scene, cards?: Card[]): BriefingRequest {
  const { home, config, project, marks } = scene;
  return {
    home,
    config,
    project,
    cards,
    files: findPersonalFiles(home, project),
    onHandoffDelivered(id) {
      scene.afterAnswer.push(() => markDelivered(marks, id));
    },
  };
}

function ownCard({ home, project, conversation }: Scene): Card | undefined {
  return project && load<Card>(cardFile(home, { repository: project.repository, conversation }));
}

// A compaction drops the handoffs that this conversation was given, even one that it has taken up since.
function reload(scene: Scene): Reaction {
  const { home, project, marks, conversation } = scene;
  const request = requestOf(scene);
  return {
    access: briefingAccess(request),
    async run() {
      const delivered = deliveredTo(marks);
      const archived = project && Object.keys(delivered).length > 0
        ? (await import("../../state/archive.ts")).listArchived<Handoff>(home, "handoffs", project)
        : [];
      const handoffs = [
        ...archived.filter(({ takenUpBy }) => takenUpBy === conversation),
        // One that was left while this conversation ran is for the next.
        ...othersHandoffs(scene).filter(({ id, at }) => id in delivered || at < (ownCard(scene)?.startedAt ?? 0)),
      ];
      const topics = handoffs.length > 0 ? ["soul", "handoff", "state"] as const : ["soul", "state"] as const;
      return give(readBriefing({ ...request, handoffs }, topics));
    },
  };
}

/** The pending ones, less those that this conversation has left for the next. */
function othersHandoffs({ home, project, conversation }: Scene): Handoff[] {
  const pending = project ? listRecords<Handoff>(home, project, "handoff") : [];
  return pending.filter((handoff) => handoff.conversation !== conversation);
}

function open(scene: Scene, source: string): Reaction {
  const { home, config, project, conversation } = scene;
  // Copies, so that the briefing is the same whether or not the thread, which changes them, runs in this process.
  const cards = scene.once(projectCards).map((card) => ({ ...card }));
  const others = cards.filter((card) => card.conversation !== conversation);
  const behind = config.reflexes.thread === false ? [] : unfinished(home, others);
  const request = { ...requestOf(scene, cards), cleared: source === "cleared" };
  const { read = [] } = briefingAccess(request);
  return {
    access: { read: [...read, ...behind.map(({ transcript }) => transcript!)], run: rewrites(scene) },
    async run() {
      await swallow(home, "briefing", () => catchUp(home, behind, config.thread.budget));
      cards.sort((a, b) => b.at - a.at);
      if (project) await archiveTakenUp(home, project, cards);
      const briefing = source === "resumed" ? newsFor(scene, request) : readBriefing(request);
      await rewriteHeartbeat(scene, cards);
      return give(briefing);
    },
  };
}

// A resumed conversation holds its briefing already, all but a handoff that someone else has left since.
function newsFor(scene: Scene, request: BriefingRequest): Briefing {
  const delivered = deliveredTo(scene.marks);
  const handoffs = othersHandoffs(scene).filter(({ id }) => !(id in delivered));
  return readBriefing({ ...request, handoffs }, handoffs.length > 0 ? ["handoff"] : []);
}

function give({ sections, problems }: Briefing): Outcome {
  return { sections, notices: problems.map((problem) => `Rouse: ${problem}`) };
}

function close(scene: Scene, project: Project): Reaction {
  const { home, conversation } = scene;
  return {
    access: { read: [project.worktree], run: rewrites(scene) },
    async run() {
      if (rewrites(scene)) await rewriteHeartbeat(scene, recentCards(home, project));
      await archiveTakenUp(home, project);
      await archiveCurrentState(home, project, conversation);
      return undefined;
    },
  };
}

function rewrites({ config, project }: Scene): boolean {
  return config.heartbeat.command !== undefined && project !== undefined;
}

async function rewriteHeartbeat(scene: Scene, cards: Card[]): Promise<void> {
  if (!rewrites(scene) || !isPermitted("run")) return;
  await swallow(scene.home, "heartbeat", () => requestRewrite(scene.home, scene.project!, cards));
}
