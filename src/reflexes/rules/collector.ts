import type { Hold } from "../../core/reflex.ts";
import { factsOf, realPath, stampOf } from "../../platform/files.ts";
import { sha256 } from "../../platform/hash.ts";
import { basename, dirname, isWithin, join, shortenWithin } from "../../platform/path.ts";
import type { Project } from "../../state/project.ts";
import { boundaryOf, isAbsent, readRulesFile, type RulesProblem, type RulesText } from "./file.ts";
import { importsOf } from "./imports.ts";

export interface RulesFile {
  name: string;
  path: string;
  /** Of the bytes on disk, like `sha256`. */
  size: number;
  sha256: string;
  text: string;
  /** The folder below the root to which alone it applies. */
  scope?: string;
  /** The name of the file that imports it. */
  importedBy?: string;
}

export interface LeftOut {
  path: string;
  /** Completes "The file…". */
  what: string;
}

export interface Rules {
  files: RulesFile[];
  /** Why a file of the root cannot be delivered. After a compaction each is a reason to hold. */
  faults: Hold[];
  /** Other files that apply but cannot be delivered. */
  leftOut: LeftOut[];
  /** For the user. */
  remarks: string[];
  /** The time and size of each file to watch for changes, taken before it was read. */
  stamps: Record<string, string>;
}

type Origin = Pick<RulesFile, "scope" | "importedBy">;

/** Gathers files and their imports, each once, while they fit the limit. */
export class Collector {
  readonly rules: Rules = { files: [], faults: [], leftOut: [], remarks: [], stamps: {} };
  readonly #contents = new Map<string, { stamp: string; content: RulesText | RulesProblem }>();
  readonly #seen = new Set<string>();
  readonly #boundary: string;
  #room: number;

  constructor(
    readonly project: Project,
    readonly limit: number,
    readonly options: { hops: number; override?: string; importsWithin?: string; hashed?: RulesFile[] },
  ) {
    this.#boundary = boundaryOf(project);
    this.#room = limit;
  }

  readonly read = (path: string): RulesText | RulesProblem => {
    if (!this.#contents.has(path)) {
      this.#contents.set(path, { stamp: stampOf(path), content: readRulesFile(path, this.#boundary, this.limit) });
    }
    return this.#contents.get(path)!.content;
  };

  watch(path: string): void {
    this.read(path);
    if (isWithin(this.#boundary, realPath(path) ?? path)) this.rules.stamps[path] = this.#contents.get(path)!.stamp;
  }

  /** These are delivered even where together they pass the limit. */
  async addRoots(paths: string[]): Promise<void> {
    const fresh = paths.filter((path) => this.#isNew((this.read(path) as RulesText).real));
    for (const path of fresh) await this.#keep(path, this.read(path) as RulesText, {});
    for (const path of fresh) await this.#follow(path, (this.read(path) as RulesText).text, undefined, 0);
  }

  async add(path: string, origin: Origin = {}, hop: number = 0): Promise<void> {
    const content = this.read(path);
    if (isAbsent(content) || !this.#isNew("real" in content ? content.real : path)) return;
    if (this.rules.faults.some(({ file }) => file === path) || this.#isCopy(path, content)) return;
    this.watch(path);
    if ("kind" in content) return this.#leaveOut(path, content.what);
    if (content.bytes.length > this.#room) return this.#leaveOut(path, `does not fit rules.maxBytes (${this.limit})`);
    await this.#keep(path, content, origin);
    await this.#follow(path, content.text, origin.scope, hop);
  }

  async #keep(path: string, { bytes, text }: RulesText, origin: Origin): Promise<void> {
    this.#room -= bytes.length;
    const name = shortenWithin(this.project.worktree, path);
    const known = this.options.hashed?.find((file) => file.path === path && file.text === text)?.sha256;
    this.rules.files.push({ name, path, size: bytes.length, sha256: known ?? await sha256(bytes), text, ...origin });
  }

  async #follow(from: string, text: string, scope: string | undefined, hop: number): Promise<void> {
    const { hops, override, importsWithin } = this.options;
    const importedBy = shortenWithin(this.project.worktree, from);
    for (const target of hops > 0 ? importsOf(from, text) : []) {
      const replacement = override && basename(target) === "AGENTS.md" && join(dirname(target), override);
      const path = replacement && !isAbsent(this.read(replacement)) ? replacement : target;
      if (importsWithin && !isWithin(importsWithin, realPath(path) ?? path)) continue;
      if (!isWithin(this.#boundary, path) || factsOf(path)?.kind !== "file") {
        // `@types/node` and `@alice` are no imports, so only what is named like a document is missed.
        const why = isWithin(this.#boundary, path) ? "is missing" : "is outside the project";
        if (!/\.(?:md|mdx|mdc|txt)$/i.test(path) || !this.#isNew(path)) continue;
        this.watch(path);
        this.#leaveOut(path, `is imported by ${importedBy}, but ${why}`);
      } else if (hop < hops) await this.add(path, { scope, importedBy }, hop + 1);
      else if (!this.#seen.has(realPath(path) ?? path)) this.#leaveOut(path, `is more than ${hops} imports deep`);
    }
  }

  // Teams keep CLAUDE.md as a copy of AGENTS.md where they cannot have links.
  #isCopy(path: string, content: RulesText | RulesProblem): boolean {
    return "text" in content &&
      this.rules.files.some((file) => dirname(file.path) === dirname(path) && file.text === content.text);
  }

  #isNew(real: string): boolean {
    return this.#seen.size < this.#seen.add(real).size;
  }

  #leaveOut(path: string, what: string): void {
    this.rules.leftOut.push({ path, what });
  }
}
