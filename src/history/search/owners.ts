// Which registered repository each conversation belongs to. Finding that out opens a file, so the answers are cached.
import { factsOf } from "../../platform/files.ts";
import { dirname, join } from "../../platform/path.ts";
import { withFolder } from "../../state/records.ts";
import { load, save } from "../../state/store.ts";
import { type Conversation, conversationOf } from "../conversation.ts";
import type { TranscriptFile } from "../discover.ts";
import { linksIn, throughLinks } from "../links.ts";
import { isSetAside } from "../repositories.ts";
import type { LinkedConversation } from "./catch_up.ts";
import { conversationIn } from "./find.ts";
import { placed } from "./open.ts";
import { loadHeader } from "./passage_file.ts";
import type { Workspace } from "./workspace.ts";

interface OwnersFile {
  /** Changes with the registered projects. */
  stamp: string;
  /** The conversations of each repository. Under "" are those of none. */
  repositories: Record<string, string[]>;
}

export class Owners {
  readonly #path: string;
  readonly #known = new Map<string, string>();
  #isChanged = false;

  constructor(private readonly workspace: Workspace, private readonly stamp: string, afresh: boolean) {
    this.#path = join(workspace.home.state, "index", "search", "owners.json");
    const file = afresh ? undefined : load<OwnersFile>(this.#path);
    if (file?.stamp !== stamp) return;
    for (const [repository, conversations] of Object.entries(file.repositories ?? {})) {
      for (const each of Array.isArray(conversations) ? conversations : []) this.#known.set(each, repository);
    }
  }

  /** "" for a conversation outside every project, and undefined for one not seen yet. */
  get(conversation: string): string | undefined {
    return this.#known.get(conversation);
  }

  /** Undefined outside every project. Without a file, the header of its passages is used. */
  async locate(conversation: string, file: TranscriptFile | undefined): Promise<LinkedConversation | undefined> {
    const { home } = this.workspace;
    const header = loadHeader(home, conversation);
    const found = (file && await conversationIn(home, file)) ?? (header && conversationOf(header));
    // A transcript that has only just been made may not say yet where it is.
    if (!found?.repository) return undefined;
    // A folder that has been moved or removed no longer leads to its repository, but did when it was first read.
    const hasLeft = found.unstored && header &&
      (!factsOf(found.worktree) || throughLinks(header.links ?? [], found.worktree) !== found.worktree);
    const source = this.#place(hasLeft ? { ...conversationOf(header), transcript: found.transcript } : found);
    this.#isChanged ||= this.#known.get(conversation) !== (source?.repository ?? "");
    this.#known.set(conversation, source?.repository ?? "");
    return source;
  }

  save(isPresent: (conversation: string) => boolean): void {
    if (!this.#isChanged) return;
    const repositories: OwnersFile["repositories"] = {};
    for (const [each, repository] of this.#known) if (isPresent(each)) (repositories[repository] ??= []).push(each);
    save(this.#path, { stamp: this.stamp, repositories });
  }

  // Passages are filed under the repository's path. If several repositories have had that path, the time decides.
  #place(found: Conversation): LinkedConversation | undefined {
    const { home, projectOf } = this.workspace;
    const project = projectOf(found.repository);
    if (!project) return undefined;
    if (!found.unstored) {
      const repository = isSetAside(found.repository) ? dirname(found.repository) : found.repository;
      return { ...(project.folder ? withFolder(home, found) : found), repository };
    }
    return { ...placed(this.workspace, found), repository: project.repository, links: linksIn([found.worktree]) };
  }
}
