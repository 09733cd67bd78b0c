// One repository's index: segments, and a manifest that says which of their documents still count. It is a cache over
// the passages. The manifest is written last and whole, so a killed or overtaken writer leaves only an unused file.
import { factsOf, listFolder, withFile, writeAtomically } from "../../platform/files.ts";
import { fingerprint } from "../../platform/hash.ts";
import { join } from "../../platform/path.ts";
import { HOUR, now, randomId } from "../../platform/system.ts";
import type { Home } from "../../state/home.ts";
import { discard, isFromLaterRelease, load, save } from "../../state/store.ts";
import type { StoredPassages } from "./catch_up.ts";
import { DamagedIndex, type Extent, Segment, SegmentBuilder } from "./segment.ts";
import { analyse, fileTerm, PASSAGE_START, wordsIn } from "./terms.ts";

/** A conversation in the index. */
export interface IndexedConversation {
  /** Its number in the segments. A conversation that is indexed afresh gets a new one. */
  id: number;
  conversation: string;
  host: string;
  folder?: string;
  /** Of the transcript and of the file of passages, as they were when it was indexed. */
  stamps: [string, string];
  revision: string;
  passages: number;
  /** In positions. */
  length: number;
  startedAt: number;
  lastAt: number;
  modified: number;
  segments: string[];
}

interface Manifest {
  version: number;
  /** The time of the last `rouse forget` before it was begun. */
  erasure?: number;
  nextId: number;
  segments: { name: string; root: Extent; positions: number; isOutdated?: boolean }[];
  documents: IndexedConversation[];
}

/** Runs a write, unless nothing can be stored. Whether it did. */
export type Write = (write: () => void) => boolean;

const INDEX_VERSION = 1;
const MANIFEST = "manifest.json";
/** Bounds the memory of a writer. */
const SEGMENT_POSITIONS = 1_500_000;
const SMALL_SEGMENTS = 6;
/** Keeps the words of neighbouring passages from counting as a phrase. */
const PASSAGE_GAP = 4;

export class WordIndex {
  readonly documents = new Map<string, IndexedConversation>();
  readonly #folder: string;
  readonly #manifest: Manifest;
  /** Those that could not be written. */
  readonly #inMemory = new Map<string, Uint8Array>();
  #building?: { name: string; builder: SegmentBuilder };
  #isChanged = false;
  readonly #write: Write;

  constructor(home: Home, readonly repository: string, erasure: number | undefined, write: Write) {
    this.#folder = join(home.state, "index", "search", fingerprint(repository));
    this.#write = isFromLaterRelease(join(this.#folder, MANIFEST)) ? () => false : write;
    const found = load<Manifest>(join(this.#folder, MANIFEST));
    const holds = found?.version === INDEX_VERSION && found.erasure === erasure &&
      Array.isArray(found.segments) && found.segments.every((each) => Array.isArray(each?.root)) &&
      Array.isArray(found.documents) && found.documents.every((each) => Array.isArray(each?.segments));
    this.#manifest = holds ? found : { version: INDEX_VERSION, erasure, nextId: 0, segments: [], documents: [] };
    for (const document of this.#manifest.documents) this.documents.set(document.conversation, document);
    this.#dropSegments(({ name, root }) => factsOf(join(this.#folder, name))?.size !== root[0] + root[1]);
  }

  /** Appends what is new in it. */
  put({ header, passages }: StoredPassages, stamps: IndexedConversation["stamps"]): void {
    const { conversation, host, folder, revision, modified } = header;
    const old = this.documents.get(conversation);
    const base = old?.revision === revision && old.passages <= passages.length
      ? old
      : { id: this.#manifest.nextId++, passages: 0, length: 0, segments: [] };
    for (const each of this.#manifest.segments) {
      if (base !== old && old?.segments.includes(each.name)) each.isOutdated = true;
    }
    let { length, segments } = base;
    if (base.passages < passages.length) {
      const { name, builder } = this.#building ??= { name: `${randomId()}.segment`, builder: new SegmentBuilder() };
      const positions = new Map<string, number[]>();
      const note = (term: string) => positions.get(term)?.push(length) ?? positions.set(term, [length]);
      for (const { kind, text } of passages.slice(base.passages)) {
        note(PASSAGE_START);
        if (kind === "edit") note(fileTerm(text));
        for (const written of wordsIn(text)) {
          const { parts, extras } = analyse(written);
          for (const term of extras) note(term);
          for (const term of parts) {
            note(term);
            length++;
          }
        }
        length += PASSAGE_GAP;
      }
      builder.add(base.id, positions);
      segments = [...segments, name];
    }
    const [startedAt, lastAt] = [passages.find(({ at }) => at)?.at ?? modified, passages.at(-1)?.at || modified];
    const facts = { conversation, host, folder, stamps, revision, startedAt, lastAt, modified };
    this.documents.set(conversation, { ...facts, id: base.id, passages: passages.length, length, segments });
    this.#isChanged = true;
    if ((this.#building?.builder.size ?? 0) >= SEGMENT_POSITIONS) this.commit();
  }

  delete(conversation: string): void {
    if (this.documents.delete(conversation)) this.#isChanged = true;
  }

  /** Reads every segment, and drops those that are damaged. */
  verify(): void {
    this.#dropSegments((each) => !isSound(this.#open(each)));
  }

  /** Drops the segments that may hold the words of turns which were taken back. Indexing the rest again takes a while. */
  purge(): void {
    this.#dropSegments(({ isOutdated }) => isOutdated === true);
  }

  /** Drops the small segments when there are too many, and all when most of what they hold no longer counts. */
  compact(): void {
    const { segments } = this.#manifest;
    const live = [...this.documents.values()].reduce((sum, { length }) => sum + length, 0);
    const total = segments.reduce((sum, { positions }) => sum + positions, 0);
    const small = segments.filter(({ positions }) => positions < SEGMENT_POSITIONS / 4)
      .sort((a, b) => b.positions - a.positions).slice(1);
    this.#dropSegments((each) => total > 3 * live || (small.length > SMALL_SEGMENTS && small.includes(each)));
  }

  commit(): void {
    if (!this.#isChanged) return;
    const manifest = this.#manifest;
    const before = manifest.segments.map(({ name }) => name);
    if (this.#building) {
      const { name, builder } = this.#building;
      const { bytes, root } = builder.build();
      if (!this.#write(() => writeAtomically(join(this.#folder, name), bytes))) this.#inMemory.set(name, bytes);
      manifest.segments.push({ name, root, positions: builder.size });
    }
    manifest.documents = [...this.documents.values()];
    const used = new Set(manifest.documents.flatMap(({ segments }) => segments));
    manifest.segments = manifest.segments.filter(({ name }) => used.has(name));
    this.#write(() => {
      save(join(this.#folder, MANIFEST), manifest);
      for (const name of listFolder(this.#folder).filter((name) => name !== MANIFEST && !used.has(name))) {
        // One that this manifest never knew may be another writer's, whose manifest is yet to come.
        const path = join(this.#folder, name);
        if (before.includes(name) || (factsOf(path)?.modified ?? 0) < now() - HOUR) discard(path);
      }
    });
    [this.#building, this.#isChanged] = [undefined, false];
  }

  /** Oldest first. */
  segments(): Segment[] {
    return this.#manifest.segments.map((each) => this.#open(each));
  }

  #open({ name, root }: Manifest["segments"][number]): Segment {
    const read = (offset: number, length: number) =>
      this.#inMemory.get(name)?.subarray(offset, offset + length) ??
        withFile(join(this.#folder, name), (file) => file.read(offset, length)) ?? new Uint8Array();
    return new Segment({ read }, root);
  }

  // Their documents go too, and so are indexed again from the passages.
  #dropSegments(isDoomed: (segment: Manifest["segments"][number]) => boolean): void {
    const doomed = this.#manifest.segments.filter(isDoomed).map(({ name }) => name);
    if (doomed.length === 0) return;
    for (const { conversation, segments } of this.documents.values()) {
      if (segments.some((name) => doomed.includes(name))) this.documents.delete(conversation);
    }
    this.#isChanged = true;
  }
}

function isSound(segment: Segment): boolean {
  try {
    segment.verify();
    return true;
  } catch (error) {
    if (error instanceof DamagedIndex) return false;
    throw error;
  }
}
