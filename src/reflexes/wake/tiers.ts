// Reads the tier files and decides which of them fit. A pure function of the files, so parallel entries agree.
import { type Document, readDocument, whyUnreadable } from "../../platform/document.ts";
import { renderWhole, sizeOf } from "../../core/fit.ts";
import type { Section } from "../../core/reflex.ts";
import type { Cap } from "../../core/host.ts";
import { realPath } from "../../platform/files.ts";
import { fingerprint } from "../../platform/hash.ts";
import { basename } from "../../platform/path.ts";
import type { Project } from "../../state/project.ts";
import { readMemoryIndex } from "./memory_index.ts";
import { isInScope, scopesOf } from "../../state/scope.ts";
import { firstOfEach, ROLES, type TierSource } from "./sources.ts";

export interface TierFile extends TierSource {
  state: "loaded" | "to read" | "not found" | "out of scope" | "unreadable";
  /** The file's scope, or why it is unreadable. */
  reason?: string;
  /** Of a file that is loaded or to read. */
  document?: Document & { kept?: number };
  /** Loaded earlier in this context, and unchanged. */
  isInContext?: boolean;
}

/** The most that a wake puts into a conversation on any host. */
const CEILING: Cap = { limit: 256 << 10, unit: "bytes" };
/** Enough to hold a scope mark. */
const HEAD_BYTES = 16 << 10;

export function readTiers(sources: TierSource[], memoryBudget: number, project: Project | undefined): TierFile[] {
  const files: TierFile[] = [];
  for (const source of sources) {
    if (source.fallback && files.at(-1)?.role === source.role) continue;
    const file = readTier(source, memoryBudget, project);
    if (!source.fallback || (file.state !== "not found" && file.state !== "unreadable")) files.push(file);
  }
  return withinRoom(files, CEILING);
}

/** Files go in whole or not at all, the earlier tiers first. A file that is left out becomes `to read`. */
export function withinRoom(files: TierFile[], { limit, unit }: Cap): TierFile[] {
  const included = new Set<string>();
  let left = limit;
  return files.map((file) => {
    if (file.state !== "loaded" || file.isInContext || included.has(identityOf(file))) return file;
    const size = sizeOf(`${renderWhole([sectionOf(file)])}\n\n`, unit);
    if (size > left) return { ...file, state: "to read" };
    left -= size;
    included.add(identityOf(file));
    return file;
  });
}

export function tierSections(files: TierFile[]): Section[] {
  return distinctFiles(files.filter(({ state, isInContext }) => state === "loaded" && !isInContext)).map(sectionOf);
}

export function fingerprintOf({ path, document }: TierFile): string {
  return fingerprint(`${path}\n${document?.text}`);
}

/** A file that has two roles counts once. */
export function distinctFiles(files: TierFile[]): TierFile[] {
  return firstOfEach(files, identityOf);
}

function readTier(source: TierSource, memoryBudget: number, project: Project | undefined): TierFile {
  const { role, path } = source;
  try {
    const document = readDocument(path, role === "memory" ? HEAD_BYTES : CEILING.limit);
    if (!document) return { ...source, state: "not found" };
    const scopes = scopesOf(path, document.text);
    if (!isInScope(scopes, project)) return { ...source, state: "out of scope", reason: scopes.join(", ") };
    if (role !== "memory") return { ...source, state: document.unread ? "to read" : "loaded", document };
    const index = readMemoryIndex(path, Math.min(memoryBudget, CEILING.limit));
    return index ? { ...source, state: "loaded", document: index } : { ...source, state: "not found" };
  } catch (error) {
    return { ...source, state: "unreadable", reason: whyUnreadable(error) };
  }
}

// The index may be cut, so it is not the same text as the same file in another role.
function identityOf({ role, path }: TierFile): string {
  return `${role === "memory"} ${realPath(path) ?? path}`;
}

function sectionOf({ role, path, document }: TierFile): Section {
  const { tier, title } = ROLES[role];
  const heading = `[Rouse] Tier ${tier}: ${title}.\nSource: ${path}`;
  return { part: "tiers", heading, body: document!.text, footer: `[End of ${basename(path)}]`, path };
}
