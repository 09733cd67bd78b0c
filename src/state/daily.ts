// "At most once a day", without locks. Each turn is a numbered file, and whoever creates the next number has the turn.
import { createExclusively } from "../platform/exclusive.ts";
import { factsOf, listFolder } from "../platform/files.ts";
import { join } from "../platform/path.ts";
import { DAY, now } from "../platform/system.ts";
import type { Home } from "./home.ts";
import { discard, load, save } from "./store.ts";

export class Daily {
  readonly #folder: string;
  readonly #last: number;
  readonly isDue: boolean;

  constructor(home: Home, chore: string) {
    this.#folder = join(home.state, "daily", chore);
    this.#last = Math.max(
      0,
      ...listFolder(this.#folder).map((name) => Number(/^(\d{1,9})\.json$/.exec(name)?.[1] ?? 0)),
    );
    // A turn far in the future was taken under a wrong clock, and must not block the chore until then.
    this.isDue = this.#last === 0 || Math.abs(now() - this.#timeOf(this.#last)) >= DAY;
  }

  /** True for one caller only, however many found the chore due. */
  claim(): boolean {
    const path = this.#path(this.#last + 1);
    if (!this.isDue || !createExclusively(path)) return false;
    save(path, { at: now() });
    discard(this.#path(this.#last - 1));
    return true;
  }

  // The file is empty for a moment after it is created, and for good if its maker was killed then.
  #timeOf(turn: number): number {
    const facts = factsOf(this.#path(turn));
    const at = facts?.kind === "file" ? load<{ at: unknown }>(this.#path(turn))?.at : undefined;
    return typeof at === "number" ? at : facts?.modified ?? 0;
  }

  #path(turn: number): string {
    return join(this.#folder, `${turn}.json`);
  }
}
