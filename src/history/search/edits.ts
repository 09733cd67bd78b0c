// Which conversations edited a file.
import { isAbsolute } from "../../platform/path.ts";
import type { Archive } from "./archive.ts";
import type { Collection } from "./rank.ts";
import { fileTerm } from "./terms.ts";
import type { IndexedConversation } from "./word_index.ts";

/** A file, from the worktree's top. Unless it `isExact`, the end of a path is enough. */
export interface WantedFile {
  path: string;
  isExact: boolean;
}

export function isWantedFile({ path, isExact }: WantedFile, edited: string): boolean {
  return edited === path || (!isExact && !isAbsolute(path) && edited.endsWith(`/${path}`));
}

export function collectionsOf(archive: Archive): Collection[] {
  return archive.indexes.map((index) => ({ documents: archive.documentsOf(index), segments: index.segments() }));
}

/** The conversations that edited a file of that name, in any folder. */
export function mayHaveEdited(collections: Collection[], { path }: WantedFile): IndexedConversation[] {
  return collections.flatMap(({ documents, segments }) => {
    const ids = new Set(segments.flatMap((each) => each.postingsOf(fileTerm(path))).map(({ document }) => document));
    return documents.filter(({ id }) => ids.has(id));
  });
}
