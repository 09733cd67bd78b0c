// Everything that can be searched: each conversation's passages, and an index for each repository. Opening it reads
// whatever is new first. Where state cannot be written, as in an agent's sandbox, that part stays in memory.
import { waitForLock } from "../../platform/exclusive.ts";
import { exists, factsOf, stampOf } from "../../platform/files.ts";
import { fingerprint } from "../../platform/hash.ts";
import { join } from "../../platform/path.ts";
import type { Config } from "../../state/config.ts";
import { logError } from "../../state/log.ts";
import { sharesWork } from "../../state/project.ts";
import { discard, isFromLaterRelease } from "../../state/store.ts";
import type { TranscriptFile } from "../discover.ts";
import { loadPathHistory, repositoryAt } from "../repositories.ts";
import { storedConversations } from "../thread.ts";
import { tombstonesFolder } from "../tombstones.ts";
import { unlessForgottenMeanwhile } from "../write_back.ts";
import type { Progress } from "./catalogue.ts";
import { catchUp, type StoredPassages } from "./catch_up.ts";
import { conversationFiles } from "./find.ts";
import { Owners } from "./owners.ts";
import { conversationsWithPassages, DamagedPassages, openPassages, type PassageFile } from "./passage_file.ts";
import { loadHeader, passagePath, savePassages } from "./passage_file.ts";
import { DamagedIndex } from "./segment.ts";
import { type IndexedConversation, WordIndex } from "./word_index.ts";
import type { Workspace } from "./workspace.ts";

export interface ArchiveOptions {
  /** Every registered repository, and not only that of `workspace.here`. */
  all?: boolean;
  /** What is checked beside the transcripts: the size and time of each file of passages, or every segment as well. */
  checks?: "passages" | "everything";
  onProgress?: Progress;
}

/** Updates it and calls `use`, and does both again with every check if that meets damage. Needs `workspace.access`. */
export function withArchive<T>(
  workspace: Workspace,
  config: Config,
  options: ArchiveOptions,
  use: (archive: Archive) => T,
): Promise<T> {
  const attempt = async (options: ArchiveOptions, damaged?: string) => {
    const archive = new Archive(workspace, options);
    await archive.update(config, damaged);
    return use(archive);
  };
  return unlessForgottenMeanwhile(workspace.home, () =>
    attempt(options).catch((error) => {
      if (!(error instanceof DamagedIndex || error instanceof DamagedPassages)) throw error;
      return attempt({ ...options, checks: "everything" }, (error as DamagedPassages).conversation);
    }));
}

export class Archive {
  readonly indexes: WordIndex[] = [];
  /** The ids of the conversations, from which a short one must differ. */
  sessions: string[] = [];
  /** How many conversations were read. */
  read = 0;
  /** Why nothing more was stored, if so. */
  writeError?: unknown;
  readonly #unwritten = new Map<string, StoredPassages>();
  readonly #erasure: number | undefined;

  constructor(readonly workspace: Workspace, private readonly options: ArchiveOptions) {
    this.#erasure = this.#lastErasure();
  }

  /** Those that may be shown: not of a repository that has been set aside, nor of an unrelated folder beside this one. */
  documentsOf({ repository, documents }: WordIndex): IndexedConversation[] {
    const { home, here } = this.workspace;
    const history = loadPathHistory(home, repository);
    return [...documents.values()].filter(({ passages, modified, folder }) =>
      passages > 0 && repositoryAt(history, repository, modified) === repository &&
      (this.options.all || sharesWork({ repository, folder }, here))
    );
  }

  /** Throws a `DamagedPassages`. */
  open({ conversation, passages: count }: IndexedConversation): PassageFile {
    const kept = this.#unwritten.get(conversation);
    if (kept) return { header: kept.header, slice: (from = 0, to) => kept.passages.slice(Math.max(from, 0), to) };
    const file = openPassages(this.workspace.home, conversation);
    if (!file || file.header.count < count) throw new DamagedPassages(conversation);
    return file;
  }

  async update(config: Config, damaged?: string): Promise<void> {
    const { home, here } = this.workspace;
    const { all, checks, onProgress } = this.options;
    const roots = fingerprint(JSON.stringify(Object.values(config.projects).map(({ root }) => root)));
    const owners = new Owners(this.workspace, roots, checks === "everything");
    const stored = new Set(storedConversations(home));
    // One that began outside may have entered a project since, and then a hook has stored its thread.
    const isUnplaced = (conversation: string) =>
      owners.get(conversation) === undefined || (!owners.get(conversation) && stored.has(conversation));
    const isWanted = (conversation: string) =>
      all || owners.get(conversation) === here.repository || isUnplaced(conversation);
    const files = new Map<string, TranscriptFile | undefined>();
    for (const conversation of conversationsWithPassages(home).filter(isWanted)) files.set(conversation, undefined);
    for (const file of await conversationFiles(home, isWanted)) files.set(file.conversation, file);
    this.sessions = [...files].map(([key, file]) => file?.session ?? key.slice(key.indexOf("_") + 1));

    const byRepository = new Map<string, string[]>(all ? [] : [[here.repository, []]]);
    for (const [conversation, file] of files) {
      if (isUnplaced(conversation)) await this.#softly(conversation, () => owners.locate(conversation, file));
      const repository = owners.get(conversation);
      if (repository && all && !byRepository.has(repository)) byRepository.set(repository, []);
      if (repository) byRepository.get(repository)?.push(conversation);
      else if (checks) this.#letExpire(conversation);
    }

    const stampsOf = (conversation: string): IndexedConversation["stamps"] => {
      const file = files.get(conversation);
      return [file ? `${file.modified}:${file.size}` : "", checks ? stampOf(passagePath(home, conversation)) : ""];
    };
    const work = [...byRepository].map(([repository, conversations]) => {
      const index = new WordIndex(home, repository, this.#erasure, (write) => this.write(write));
      this.indexes.push(index);
      if (checks === "everything") index.verify();
      index.compact();
      const present = new Set(conversations);
      for (const each of index.documents.keys()) if (!present.has(each) || each === damaged) index.delete(each);
      const isStale = (conversation: string) => {
        const [known, found] = [index.documents.get(conversation)?.stamps, stampsOf(conversation)];
        return known?.[0] !== found[0] || (checks !== undefined && known[1] !== found[1]);
      };
      return { index, stale: conversations.filter(isStale), conversations };
    });

    const renew = (index: WordIndex, conversation: string) =>
      this.#softly(conversation, async () => {
        const source = await owners.locate(conversation, files.get(conversation));
        if (source?.repository !== index.repository) return index.delete(conversation);
        for (;;) {
          const before = stampOf(passagePath(home, conversation));
          const kept = await catchUp(this.workspace, source);
          const stamp = kept.isChanged ? this.#store(kept, before) : before;
          if (stamp !== undefined) return index.put(kept, [stampsOf(conversation)[0], stamp]);
        }
      });
    const total = work.reduce((sum, { stale }) => sum + stale.length, 0);
    for (const { index, stale, conversations } of work) {
      for (const conversation of stale) {
        await renew(index, conversation);
        onProgress?.(++this.read, total);
      }
      if (checks) {
        const indexed = conversations.filter((each) => index.documents.has(each));
        index.purge();
        for (const conversation of indexed) if (!index.documents.has(conversation)) await renew(index, conversation);
      }
      index.commit();
    }
    this.write(() => owners.save((conversation) => !all || files.has(conversation)));
  }

  /** The file's stamp afterwards. Undefined if that is no longer `before`: another writer may have stored more. */
  #store(kept: StoredPassages, before: string): string | undefined {
    const { home } = this.workspace;
    const { header, passages } = kept;
    const path = passagePath(home, header.conversation);
    let stamp: string | undefined = before;
    const isWritable = !isFromLaterRelease(path) && this.write(() => {
      const release = waitForLock(join(home.state, "index", "passages.lock"));
      try {
        if (stampOf(path) !== before) return stamp = undefined;
        if (passages.length > 0) savePassages(home, header, passages);
        else discard(path);
        stamp = stampOf(path);
      } finally {
        release();
      }
    });
    if (!isWritable) this.#unwritten.set(header.conversation, kept);
    return stamp;
  }

  // The passages of a project that is no longer registered are not renewed, so retention must count for them.
  #letExpire(conversation: string): void {
    const { home } = this.workspace;
    const before = stampOf(passagePath(home, conversation));
    const header = loadHeader(home, conversation);
    if (!header || header.isOrphan) return;
    const passages = openPassages(home, conversation, true)?.slice() ?? [];
    this.#store({ header: { ...header, isOrphan: true }, passages }, before);
  }

  /** Runs a write, unless nothing can be stored. Whether it did. */
  write(write: () => void): boolean {
    if (this.writeError) return false;
    try {
      // A worker may outlive `rouse uninstall --purge`, and must not make the folder again.
      if (!exists(this.workspace.home.state)) throw new Error(`${this.workspace.home.state} is missing`);
      if (this.#lastErasure() !== this.#erasure) throw new Error("rouse forget ran meanwhile");
      write();
    } catch (error) {
      this.writeError = error;
    }
    return !this.writeError;
  }

  #lastErasure(): number | undefined {
    return factsOf(tombstonesFolder(this.workspace.home))?.modified;
  }

  // One unreadable transcript must not hide the others.
  async #softly(conversation: string, step: () => Promise<unknown>): Promise<void> {
    try {
      await step();
    } catch (error) {
      this.write(() => logError(this.workspace.home, `search: ${conversation}`, error));
    }
  }
}
