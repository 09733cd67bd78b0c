// The conversation that a hook is called for.
import type { Scene } from "../core/reflex.ts";
import { type Conversation, journalFile } from "./conversation.ts";
import { type Link, linksIn } from "./links.ts";
import { env, expandHome } from "../platform/system.ts";
import { placeOf, type Project } from "../state/project.ts";

export type Own = Conversation & { links: Link[] };

/** Call it before confinement, which hides the links. */
export function ownConversation({ call, host, home, conversation }: Scene, project: Project): Own {
  const transcript = call.entries ? journalFile(home, conversation) : call.transcript;
  const links = linksIn([
    call.cwd,
    call.launchFolder,
    env("PWD"),
    project.entry.root && expandHome(project.entry.root),
  ]);
  return { conversation, host: host.name, session: call.session, transcript, ...placeOf(project), links };
}

/** The transcript that the host names, those that it builds on, and the one known from before. */
export async function filesToRead({ host, call }: Scene, known?: Conversation): Promise<string[]> {
  const { filesOf } = await import("./read.ts");
  return [...await filesOf({ host: host.name, transcript: call.transcript }), known?.transcript ?? []].flat();
}
