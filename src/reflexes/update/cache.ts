// What the last check found. It is checked again when read, since it goes on to a model.
import { fingerprint } from "../../platform/hash.ts";
import type { JsonObject } from "../../platform/json.ts";
import { join } from "../../platform/path.ts";
import { now } from "../../platform/system.ts";
import type { Home } from "../../state/home.ts";
import { load, save } from "../../state/store.ts";
import { strictVersion } from "./versions.ts";

/** Why a check gave no version. Only the key is stored, and only these words are shown. */
export const FAILURES = {
  unreachable: "the server could not be reached, or its certificate is not trusted",
  slow: "no whole answer came within 3 seconds",
  missing: "the server has no such file",
  "no file": "the file is not there, or its drive is not mounted",
  refused: "the server answered with an error",
  redirected: "the server redirected to another host, or too often",
  malformed: "the answer was not just a version number, so it was dropped",
};

export type UpdateFailure = keyof typeof FAILURES;

interface LastCheck {
  /** The version from the last check that succeeded. */
  latest?: string;
  /** Set when the very last check failed. */
  failure?: UpdateFailure;
}

/** Ignores a result that was cached for another address. */
export function lastCheck(home: Home, url: string): LastCheck {
  const { source, latest, failure } = load<JsonObject>(cacheFile(home)) ?? {};
  if (source !== fingerprint(url)) return {};
  return {
    latest: strictVersion(latest),
    failure: Object.keys(FAILURES).find((key): key is UpdateFailure => key === failure),
  };
}

export function rememberCheck(home: Home, url: string, { latest, failure }: LastCheck): void {
  const earlier = lastCheck(home, url);
  save(cacheFile(home), { source: fingerprint(url), at: now(), latest: latest ?? earlier.latest, failure });
}

function cacheFile(home: Home): string {
  return join(home.state, "update.json");
}
