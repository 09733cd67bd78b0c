// The conversation that a hook is called for, and what several reflexes need of it. Ask through `Scene.once`.
import type { Scene } from "../core/reflex.ts";
import { env, expandHome } from "../platform/system.ts";
import { placeOf } from "../state/project.ts";
import { type Card, recentCards } from "./cards.ts";
import { type Conversation, journalFile } from "./conversation.ts";
import { type Link, linksIn } from "./links.ts";
import { isCurrent, isUntouched, loadPrepared, type Prepared } from "./prepared.ts";

export type Own = Conversation & { links: Link[] };

/** Call it in a project, and before confinement, which hides the links. */
export function ownConversation({ call, host, home, conversation, project }: Scene): Own {
  const transcript = call.entries ? journalFile(home, conversation) : call.transcript;
  const links = linksIn([
    call.cwd,
    call.launchFolder,
    env("PWD"),
    project!.entry.root && expandHome(project!.entry.root),
  ]);
  return { conversation, host: host.name, session: call.session, transcript, ...placeOf(project!), links };
}

export function ownPrepared(scene: Scene): Prepared | undefined {
  return loadPrepared(scene.home, scene.once(ownConversation), scene.config.thread.budget);
}

/** The prepared work, unless the transcript has news. Needs read access to `filesUnlessPrepared`. */
export async function currentPrepared(scene: Scene): Promise<Prepared | undefined> {
  const prepared = scene.once(ownPrepared);
  return prepared && await isCurrent(prepared) ? prepared : undefined;
}

/** The repository's, newest first. */
export function projectCards({ home, project }: Scene): Card[] {
  return project ? recentCards(home, project) : [];
}

/** The transcript that the host names, those that it builds on or may be a fork of, and the one known from before. */
export async function filesToRead({ home, host, call }: Scene, known?: Conversation): Promise<string[]> {
  const { filesOf } = await import("./read.ts");
  const { unmarkedBeside } = await import("./forgotten_prompts.ts");
  const own = { host: host.name, session: call.session, transcript: call.transcript };
  return [...await filesOf(own), ...[known, ...unmarkedBeside(home, own)].flatMap((each) => each?.transcript ?? [])];
}

/** The same, without loading a reader where the prepared work will do. */
export async function filesUnlessPrepared(scene: Scene, known?: Conversation): Promise<string[]> {
  const prepared = scene.once(ownPrepared);
  return prepared && isUntouched(prepared) ? [prepared.transcript!] : await filesToRead(scene, known);
}
