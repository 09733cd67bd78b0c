// Small facts about one conversation, a file each, so that parallel hooks never overwrite each other's.
import { listFolder, remove } from "../platform/files.ts";
import { fingerprint } from "../platform/hash.ts";
import { join } from "../platform/path.ts";
import type { Home } from "./home.ts";
import { discard, load, save } from "./store.ts";

/** Names a conversation in file names. A subagent shares its parent's session id, so its own id is added. */
export function conversationKey(host: string, session: string, agent?: string): string {
  const safe = (id: string) => /^[a-z0-9-]{1,64}$/.test(id) ? id : fingerprint(id);
  return `${host}_${safe(session)}${agent ? `_${safe(agent)}` : ""}`;
}

export function marksFolder(home: Home): string {
  return join(home.state, "marks");
}

export class Marks {
  readonly #folder: string;
  #names: Set<string> | undefined;

  constructor(home: Home, conversation: string) {
    this.#folder = join(marksFolder(home), conversation);
  }

  has(name: string): boolean {
    return this.#files().has(`${name}.json`);
  }

  /** The names that start with one of these, sorted. */
  startingWith(...starts: string[]): string[] {
    const names: string[] = [];
    for (const file of this.#files()) {
      for (const start of starts) if (file.startsWith(start) && file.endsWith(".json")) names.push(file.slice(0, -5));
    }
    return names.sort();
  }

  get<T extends object>(name: string): T | undefined {
    return this.has(name) ? load<T>(this.#path(name)) : undefined;
  }

  set(name: string, value: object = {}): void {
    save(this.#path(name), value);
    this.#names?.add(`${name}.json`);
  }

  delete(name: string): void {
    if (this.has(name)) discard(this.#path(name));
    this.#names?.delete(`${name}.json`);
  }

  /** Deletes it. False when another process did so first. */
  take(name: string): boolean {
    this.#names?.delete(`${name}.json`);
    return remove(this.#path(name));
  }

  // One look at the folder answers every question of an ordinary hook.
  #files(): Set<string> {
    return this.#names ??= new Set(listFolder(this.#folder));
  }

  #path(name: string): string {
    return join(this.#folder, `${name}.json`);
  }
}
