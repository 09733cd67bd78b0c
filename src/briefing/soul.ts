import { exists } from "../platform/files.ts";
import type { Home } from "../state/home.ts";
import { personalPlaces } from "./personal.ts";

/** Ours, else Lararium's, read in place. Call it before confinement. */
export function findSoulCore(home: Home): string | undefined {
  return personalPlaces(home).soul.find(exists);
}
