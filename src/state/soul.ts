import { exists } from "../platform/files.ts";
import type { Home } from "./home.ts";
import { readDocument, withoutPreamble } from "../platform/document.ts";
import { personalPlaces } from "./personal.ts";
import type { Project } from "./project.ts";
import { isInScope, scopesOf } from "./scope.ts";

const STARTER_LIMIT = 1_024;
const MARK_LIMIT = 16 << 10;

/** The path of Rouse's soul core, else Lararium's. An unfilled starter does not count. Call it before confinement. */
export function findSoulCore(home: Home): string | undefined {
  const path = personalPlaces(home).soul.find(exists);
  return path && !isBlank(path) ? path : undefined;
}

/** The same, unless it is marked for other projects. */
export function soulCoreFor(home: Home, project: Project | undefined): string | undefined {
  const path = findSoulCore(home);
  return path && isInScope(scopesOf(path, readDocument(path, MARK_LIMIT)?.text ?? ""), project) ? path : undefined;
}

function isBlank(path: string): boolean {
  try {
    const head = readDocument(path, STARTER_LIMIT);
    return !head || (head.unread === 0 && withoutPreamble(head.text) === "");
  } catch {
    return false; // Whoever reads it reports why it cannot be read.
  }
}
