// A call that is not idle: finds its project, has the reflexes answer, and does the chores that belong to none of them.
import type { Answer, Event } from "../core/event.ts";
import type { Scene } from "../core/reflex.ts";
import { membershipFile } from "../hosts/team.ts";
import { type Access, confine } from "../platform/confine.ts";
import { exists } from "../platform/files.ts";
import { fingerprint } from "../platform/hash.ts";
import type { JsonObject } from "../platform/json.ts";
import { join } from "../platform/path.ts";
import { now } from "../platform/system.ts";
import { WATCHED_MARK } from "../reflexes/rules/watched.ts";
import { type LoadedConfig, rememberConfig } from "../state/config.ts";
import { type Home, isSwitchedOff, ownAccess } from "../state/home.ts";
import { save } from "../state/store.ts";
import { swallow } from "../state/swallow.ts";
import { shareOf } from "./duplicates.ts";
import { CONFIG_TOLD } from "./idle.ts";
import { joinTeam, locate, type TeamScene } from "./locate.ts";
import type { HookOptions } from "./options.ts";
import { respond, type ShareOf } from "./respond.ts";
import { dueEvents } from "./schedule.ts";

export async function answer(
  scene: TeamScene,
  payload: JsonObject,
  loaded: LoadedConfig,
  options: HookOptions,
  isConfined: boolean,
): Promise<Answer> {
  const { call, home, host } = scene;
  await swallow(home, "project", () => locate(scene, options));
  if (host.inspect && scene.project) await swallow(home, host.name, () => host.inspect!(call));
  const newRoot = options.team && !isSwitchedOff() ? firstUseOf(scene) : undefined;
  const unregistered = options.plugin && !call.agent && call.events[0]?.kind === "start" && !scene.project
    ? (await import("./unregistered.ts")).planUnregisteredNotice(scene)
    : undefined;
  const keepOnly = (needs: Access[]) => isConfined ? undefined : confine(ownAccess(home), ...needs);
  const respondToCall = async () =>
    call.forgetsContext
      ? await (await import("./repeat.ts")).respondAlike(scene, keepOnly, configNotices(loaded, call.events, scene))
      : await answerCall(scene, loaded, keepOnly, (event) => shareOf(payload, options, event, scene));
  const answer = usesStoredWork(scene)
    ? await (await import("./stored_work.ts")).withStoredWork(scene, respondToCall)
    : await respondToCall();
  // Told even if another entry has answered, but not on a stopped turn, where the host would not show it.
  const welcome = answer.stop ? undefined : newRoot ? joinTeam(newRoot, scene) : unregistered?.();
  if (welcome) answer.notice = [welcome, answer.notice].filter(Boolean).join("\n");
  if (ownsChores(scene)) scene.afterAnswer.push(() => rememberConfig(home, loaded));
  return answer;
}

async function answerCall(
  scene: Scene,
  loaded: LoadedConfig,
  confine: (needs: Access[]) => void,
  shareOf: ShareOf,
): Promise<Answer> {
  const { call, home, marks } = scene;
  const events = await swallow(home, "schedule", () => dueEvents(call, marks)) ?? call.events;
  const [starts, isCompacted] = ["start", "compacted"].map((wanted) => events.some(({ kind }) => kind === wanted));
  const reported = call.entries?.splice(0);
  const addToJournal = async () => {
    if (!reported || (reported.length === 0 && !isCompacted)) return;
    await swallow(home, "journal", async () => (await import("./keep.ts")).addToJournal(reported, events, scene));
  };

  // As on a host with a transcript, a conversation starts before its first prompt is on record.
  const isOpening = starts && !isCompacted;
  if (!isOpening) await addToJournal();
  // An event that counts once, or has waited, is taken by one entry already.
  const isPlain = events.length === 1 && events[0] === call.events[0] && events[0]!.once === undefined;
  const answer = await respond(
    events,
    scene,
    confine,
    configNotices(loaded, events, scene),
    isPlain ? shareOf : undefined,
  );
  if (isOpening) await addToJournal();
  if (ownsChores(scene)) await swallow(home, "last run", () => noteLastRun(events, scene));
  return answer;
}

function usesStoredWork(scene: Scene): boolean {
  const { call: { events, agent }, config: { reflexes }, slot: { parts } } = scene;
  return events.some(({ kind }) => kind !== "prompt" && kind !== "tool" && kind !== "failed") && !agent &&
    (reflexes.thread !== false || reflexes.briefing !== false) && parts.some((part) => part !== "rules") &&
    scene.project !== undefined;
}

export function lastRunFile(home: Home, host: string): string {
  return join(home.state, "last-run", `${host}.json`);
}

/** The root of a team's repository that the user has not been told of. */
function firstUseOf(scene: TeamScene): string | undefined {
  // Its entries can also arrive with a pull, in mid-conversation: then its rules are not watched yet.
  const isOccasion = scene.call.events.some(({ kind }) =>
    kind === "start" || kind === "compacted" || (kind === "prompt" && !scene.marks.has(WATCHED_MARK))
  );
  const root = isOccasion && ownsChores(scene) && scene.project ? scene.teamRoot : undefined;
  return root && !exists(membershipFile(scene.home, root)) ? root : undefined;
}

// Work that belongs to no reflex, such as config notices, is done by the event's first entry.
function ownsChores({ slot, call }: Scene): boolean {
  return !call.agent && slot.page === 1 && (!slot.layout || Object.keys(slot.layout)[0] === slot.parts[0]);
}

/** At every start, and at the first prompt, compaction or tool call after a mistake is made. */
function configNotices({ unreadable, problems }: LoadedConfig, events: Event[], scene: Scene): string[] {
  const { host, marks, afterAnswer } = scene;
  if (!ownsChores(scene)) return [];
  if (!unreadable && problems.length === 0) {
    if (marks.has(CONFIG_TOLD)) afterAnswer.push(() => marks.delete(CONFIG_TOLD));
    return [];
  }
  const notice = unreadable
    ? `Rouse cannot read its config: ${unreadable}. Until it is repaired, the last good safety rules apply.`
    : `Rouse takes the safer reading of a mistake in its config: ${problems.slice(0, 3).join("; ")}`;
  const has = (wanted: Event["kind"]) => events.some(({ kind }) => kind === wanted);
  const told = fingerprint(notice);
  const isNew = marks.get<{ told: string }>(CONFIG_TOLD)?.told !== told;
  if (!has("start") && !(isNew && (has("prompt") || has("compacted") || (has("tool") && !host.hidesNotices)))) {
    return [];
  }
  afterAnswer.push(() => marks.set(CONFIG_TOLD, { told }));
  return [notice];
}

function noteLastRun(events: Event[], { home, host }: Scene): void {
  if (events.some(({ kind }) => kind === "start" || kind === "reply")) {
    save(lastRunFile(home, host.name), { at: now() });
  }
}
