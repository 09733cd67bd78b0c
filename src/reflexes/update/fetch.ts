// Asks for the newest version. Of all that a server sends, only a strict version number leaves this module.
import { get, isLoopback } from "../../platform/http.ts";
import { expiry } from "../../platform/stdio.ts";
import { decodeUtf8 } from "../../platform/text.ts";
import type { UpdateFailure } from "./cache.ts";
import { strictVersion } from "./versions.ts";
import { exists, readText } from "../../platform/files.ts";
import { isAbsolute } from "../../platform/path.ts";
import { expandHome } from "../../platform/system.ts";

const DEADLINE_MS = 3_000;
const BODY_LIMIT = 64;
const MOST_REDIRECTS = 3;
const REDIRECTS = [301, 302, 303, 307, 308];

type Fetched = { latest: string; failure?: undefined } | { latest?: undefined; failure: UpdateFailure };

export const SOURCE_RULE = "an https:// address (http:// only for this machine), or the full path of a file";

/** An address, or a file's path. Undefined for a setting that the check may not use. */
export function sourceOf(setting: string): URL | string | undefined {
  const path = expandHome(setting);
  return isAbsolute(path) ? path : allowedUrl(setting);
}

function allowedUrl(address: string, base?: URL): URL | undefined {
  if (!URL.canParse(address, base?.href)) return undefined;
  const url = new URL(address, base);
  return url.protocol === "https:" || (url.protocol === "http:" && isLoopback(url)) ? url : undefined;
}

export async function fetchLatest(url: URL | string): Promise<Fetched> {
  if (typeof url === "string") return readLatest(url);
  const signal = AbortSignal.timeout(DEADLINE_MS);
  // The error is dropped unread: it may quote a header or a certificate.
  const asked = follow(url, signal).catch((): Fetched => ({ failure: signal.aborted ? "slow" : "unreachable" }));
  return await Promise.race([asked, expiry(DEADLINE_MS)]) ?? { failure: "slow" };
}

function readLatest(path: string): Fetched {
  if (!exists(path)) return { failure: "no file" };
  try {
    const latest = strictVersion(readText(path, BODY_LIMIT));
    return latest ? { latest } : { failure: "malformed" };
  } catch {
    return { failure: "malformed" };
  }
}

async function follow(first: URL, signal: AbortSignal): Promise<Fetched> {
  let url = first;
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const { status, location, body } = await get(url, BODY_LIMIT, signal);
    if (status === 200) {
      const latest = body && strictVersion(decodeUtf8(body));
      return latest ? { latest } : { failure: "malformed" };
    }
    if (!REDIRECTS.includes(status) || !location) return { failure: status === 404 ? "missing" : "refused" };
    const next = allowedUrl(location, url);
    if (next?.origin !== first.origin) break;
    url = next;
  }
  return { failure: "redirected" };
}
