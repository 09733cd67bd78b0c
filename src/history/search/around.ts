// The passages around a place in a conversation, bounded in size.
import { UsageError } from "../../platform/errors.ts";
import { conversationKey } from "../../state/marks.ts";
import type { Archive } from "./archive.ts";
import type { PassageHeader } from "./passage_file.ts";
import type { Passage } from "./passages.ts";
import { idShortener } from "./short_ids.ts";

export interface PassageRange {
  header: PassageHeader;
  /** The number of the first passage, from 1. */
  first: number;
  passages: Passage[];
  /** The places at which to read on. */
  earlier?: string;
  later?: string;
}

export const READING_LENGTH = 6_000;
/** What a passage's label takes. */
const OVERHEAD = 24;

/** `place` is `ID` for the start, `ID:N` for around passage N, `ID:N-` for from it on, or `ID:-N` for up to it. */
export function readAround(archive: Archive, place: string): PassageRange {
  const [, id = "", upTo, number = "1", onward] = /^(.*?)(?::(-)?(\d{1,9})(-)?)?$/s.exec(place.trim())!;
  const documents = archive.indexes.flatMap((index) => archive.documentsOf(index));
  const exact = documents.filter(({ conversation, host }) => conversation === conversationKey(host, id));
  const sessions = archive.sessions.filter((session) => id && session.toLowerCase().startsWith(id.toLowerCase()));
  const named = exact.length > 0
    ? exact
    : documents.filter(({ conversation, host }) =>
      sessions.some((each) => conversation === conversationKey(host, each))
    );
  if (named.length !== 1) {
    const problem = named.length === 0 ? "No conversation that can be searched has" : "Several conversations have";
    throw new UsageError(`${problem} an id that starts with "${id}". Take the place from a hit of a search.`);
  }

  const { header, slice } = archive.open(named[0]!);
  const all = slice();
  let from = Number(number) - 1;
  if (!all[from]) throw new UsageError(`That conversation has passages 1 to ${all.length}, and no ${number}.`);
  let to = from + 1;
  let room = READING_LENGTH - all[from]!.text.length;
  const takes = (passage: Passage | undefined) => {
    if (!passage || passage.text.length + OVERHEAD > room) return false;
    room -= passage.text.length + OVERHEAD;
    return true;
  };
  // What followed usually matters more than what went before.
  for (let hasGrown = true; hasGrown;) {
    const size = to - from;
    for (let step = 0; step < 2; step++) if (!upTo && takes(all[to])) to++;
    if (!onward && takes(all[from - 1])) from--;
    hasGrown = to - from > size;
  }
  const short = idShortener(archive.sessions)(header.session);
  return {
    header,
    first: from + 1,
    passages: all.slice(from, to),
    earlier: from > 0 ? `${short}:-${from}` : undefined,
    later: to < all.length ? `${short}:${to + 1}-` : undefined,
  };
}
