// Small facts about one conversation, a file each, so that parallel hooks never overwrite each other's.
import { listFolder } from "../platform/files.ts";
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

  /** One look at the folder answers every question of an ordinary hook, which finds no marks. */
  has(name: string): boolean {
    this.#names ??= new Set(listFolder(this.#folder));
    return this.#names.has(`${name}.json`);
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

  #path(name: string): string {
    return join(this.#folder, `${name}.json`);
  }
}
