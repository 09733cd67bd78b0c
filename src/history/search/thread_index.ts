// What listing has learnt about each file, so that a file is folded once. It is only a cache: any of it may be deleted.
import { listFolder } from "../../platform/files.ts";
import { fingerprint } from "../../platform/hash.ts";
import { join } from "../../platform/path.ts";
import type { Home } from "../../state/home.ts";
import { discard, load, save } from "../../state/store.ts";
import type { Lead } from "./leads.ts";

export interface Summary {
  startedAt: number;
  at: number;
  turns: number;
  work: boolean;
  branch?: string;
  /**
   * The goal, then the first request if that is another. Their words are kept only for a thread that Rouse stores
   * anyway; for any other, a number says where in the transcript they are.
   */
  requests: (string | number)[];
}

export interface Row {
  path: string;
  /** Changes when the row no longer holds. */
  stamp: string;
  lead: Lead;
  /** Absent until a listing wants this thread. */
  summary?: Summary;
}

interface Sheet {
  repository?: string;
  rows: Row[];
}

export class ThreadIndex {
  readonly #folder: string;
  readonly #rows = new Map<string, Row>();
  readonly #changedSheets = new Set<string | undefined>();

  /** Rows of files other than `paths` are dropped. */
  constructor(home: Home, paths: Set<string>) {
    this.#folder = join(home.state, "index");
    for (const row of this.#storedRows()) {
      if (paths.has(row.path)) this.#rows.set(row.path, row);
      else this.#changedSheets.add(row.lead.repository);
    }
  }

  get(path: string): Row | undefined {
    return this.#rows.get(path);
  }

  set(row: Row): void {
    const old = this.#rows.get(row.path);
    if (old) this.#changedSheets.add(old.lead.repository);
    this.#changedSheets.add(row.lead.repository);
    this.#rows.set(row.path, row);
  }

  save(): void {
    try {
      for (const repository of this.#changedSheets) {
        const rows = [...this.#rows.values()].filter(({ lead }) => lead.repository === repository);
        const path = join(this.#folder, `${repository === undefined ? "unstored" : fingerprint(repository)}.json`);
        if (rows.length > 0) save(path, { repository, rows } satisfies Sheet);
        else discard(path);
      }
    } catch { /* In a sandbox or on a full disk the listing is as good, only slower next time. */ }
    this.#changedSheets.clear();
  }

  #storedRows(): Row[] {
    try {
      return listFolder(this.#folder)
        .flatMap((name) => name.endsWith(".json") ? load<Sheet>(join(this.#folder, name))?.rows ?? [] : [])
        .filter((row) => typeof row?.path === "string" && typeof row.lead?.session === "string")
        .filter(({ summary }) => summary === undefined || Array.isArray(summary?.requests));
    } catch {
      return []; // Whatever is in the way, the transcripts can be read again.
    }
  }
}
