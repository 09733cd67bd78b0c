// The cards that listing has made, so that a file is folded once. It is only a cache: any of it may be deleted.
import type { Position } from "../../core/entry.ts";
import { listFolder } from "../../platform/files.ts";
import { fingerprint } from "../../platform/hash.ts";
import { join } from "../../platform/path.ts";
import type { Home } from "../../state/home.ts";
import { discard, load, save } from "../../state/store.ts";
import type { Card } from "../cards.ts";
import type { Conversation } from "../conversation.ts";

export interface CachedCard {
  /** The transcript or stored thread that the card was made from. */
  path: string;
  /** Differs once the card is out of date. */
  stamp: string;
  conversation: Conversation;
  /** Absent until a listing wants it. For a conversation that Rouse does not store, it holds no quoted text. */
  card?: Card;
  /** For such a conversation: where the goal and the first request are in the transcript. */
  positions?: Position[];
}

export class CardCache {
  readonly #folder: string;
  readonly #cards = new Map<string, CachedCard>();
  /** There is a file for each repository, so that `rouse forget` finds it. */
  readonly #changed = new Set<string | undefined>();

  /** Drops the cards of files that are not in `paths`. */
  constructor(home: Home, paths: Set<string>) {
    this.#folder = join(home.state, "index");
    for (const cached of this.#load()) {
      if (paths.has(cached.path)) this.#cards.set(cached.path, cached);
      else this.#changed.add(repositoryOf(cached));
    }
  }

  get(path: string): CachedCard | undefined {
    return this.#cards.get(path);
  }

  set(cached: CachedCard): void {
    const old = this.#cards.get(cached.path);
    if (old) this.#changed.add(repositoryOf(old));
    this.#changed.add(repositoryOf(cached));
    this.#cards.set(cached.path, cached);
  }

  save(): void {
    if (this.#changed.size === 0) return;
    const files = new Map([...this.#changed].map((repository) => [repository, [] as CachedCard[]]));
    for (const cached of this.#cards.values()) files.get(repositoryOf(cached))?.push(cached);
    try {
      for (const [repository, cards] of files) {
        const path = join(this.#folder, `${repository === undefined ? "unstored" : fingerprint(repository)}.json`);
        if (cards.length > 0) save(path, { repository, cards });
        else discard(path);
      }
    } catch { /* In a sandbox or on a full disk the listing is as good, only slower next time. */ }
    this.#changed.clear();
  }

  #load(): CachedCard[] {
    try {
      return listFolder(this.#folder)
        .flatMap((name) =>
          name.endsWith(".json") ? load<{ cards?: CachedCard[] }>(join(this.#folder, name))?.cards ?? [] : []
        )
        .filter((cached) => typeof cached?.path === "string" && typeof cached.conversation?.session === "string");
    } catch {
      return []; // Whatever is in the way, the transcripts can be read again.
    }
  }
}

function repositoryOf({ conversation }: CachedCard): string | undefined {
  return conversation.unstored ? undefined : conversation.repository;
}
