// Times as text. Undefined for 0, which stands for an unknown time.

export function isoTime(at: number | undefined): string | undefined {
  return at ? new Date(at).toJSON() ?? undefined : undefined;
}

/** In the reader's time zone, as in `2026-03-09 14:05`. */
export function localTime(at: number): string | undefined {
  return utcTime(at && at - new Date(at).getTimezoneOffset() * 60_000);
}

export function localDate(at: number): string | undefined {
  return localTime(at)?.split(" ")[0];
}

export function utcTime(at: number): string | undefined {
  return isoTime(at)?.slice(0, 16).replace("T", " ");
}
