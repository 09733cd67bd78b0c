// Ranks conversations: BM25 of the whole and of its best stretches, with a bonus for neighbouring words and for a date.
import { DAY } from "../../platform/system.ts";
import type { DateSpan } from "./dates.ts";
import type { Query } from "./query.ts";
import { positionsOf, type Posting, type Segment } from "./segment.ts";
import type { IndexedConversation } from "./word_index.ts";

/** The documents that are searched in one repository's index. */
export interface Collection {
  documents: IndexedConversation[];
  segments: Segment[];
}

export interface Ranked {
  document: IndexedConversation;
  collection: Collection;
  score: number;
  /** Where its best stretch has its rarest word. */
  position: number;
  /** For each of the query's terms. */
  positions: number[][];
  /** The share of the query that it has, by the words' rarity. */
  coverage: number;
}

const [K1, B] = [1.2, 0.75];
/** In positions: about two short messages, and half a page. */
const WINDOWS = [{ width: 30, weight: 1 }, { width: 100, weight: 0.5 }];
const NEAR = 3;
const NEAR_WEIGHT = 0.75;
/** How many documents beyond `limit` go on from BM25 to the slower scoring by positions. */
const CANDIDATES = 50;

/** The best first. `isWanted` filters them, and leaves the words' rarity as it is. */
export function rank(
  collections: Collection[],
  query: Query,
  isWanted: (document: IndexedConversation) => boolean,
  limit: number,
): Ranked[] {
  const { terms, date, phrases } = query;
  const all = collections.flatMap((collection) => {
    const byId = new Map(collection.documents.map((document) => [document.id, {
      document,
      collection,
      postings: terms.map((): Posting[] => []),
    }]));
    terms.forEach(({ term }, index) => {
      for (const segment of collection.segments) {
        for (const posting of segment.postingsOf(term)) byId.get(posting.document)?.postings[index]?.push(posting);
      }
    });
    return [...byId.values()];
  });
  const meanLength = all.reduce((sum, { document }) => sum + document.length, 0) / all.length;
  const weights = terms.map(({ weight }, index) => {
    const having = Math.max(1, all.reduce((sum, { postings }) => sum + Math.min(postings[index]!.length, 1), 0));
    return weight * Math.log(1 + (all.length - having + 0.5) / (having + 0.5));
  });
  const needed = terms.reduce((sum, { isOptional }, index) => sum + (isOptional ? 0 : weights[index]!), 0);
  const quoted = terms.map(({ term }) => phrases.some(({ terms }) => terms.includes(term)));

  const candidates = all.flatMap(({ document, collection, postings }) => {
    if (!isWanted(document)) return [];
    const damping = K1 * (1 - B + B * document.length / meanLength);
    let [score, covered] = [0, 0];
    postings.forEach((each, index) => {
      const count = each.reduce((sum, { count }) => sum + count, 0);
      score += weights[index]! * count * (K1 + 1) / (count + damping);
      if (count > 0 && !terms[index]!.isOptional) covered += weights[index]!;
    });
    const bonus = date ? dateBonus(date, document) : 0;
    const isInDate = date !== undefined && document.lastAt >= date.from && document.startedAt < date.to;
    if (covered === 0 && !isInDate && (needed > 0 || score === 0)) return [];
    const mayHavePhrases = phrases.length > 0 && postings.every((each, index) => !quoted[index] || each.length > 0);
    return [{ document, collection, postings, score: score + bonus, covered, mayHavePhrases }];
  }).sort((a, b) => b.score + b.covered - a.score - a.covered);

  return candidates.filter(({ mayHavePhrases }, place) => mayHavePhrases || place < CANDIDATES + limit)
    .map(({ document, collection, postings, score, covered }) => {
      const positions = postings.map((each) => each.length === 1 ? positionsOf(each[0]!) : each.flatMap(positionsOf));
      const occurrences = inOrder(positions);
      const windows = WINDOWS.map(({ width }) => bestWindow(occurrences, weights, width));
      score += windows.reduce((sum, { score }, index) => sum + score * WINDOWS[index]!.weight, 0);
      score += NEAR_WEIGHT * nearness(positions, weights);
      const coverage = needed > 0 ? covered / needed : 1;
      return { document, collection, score, position: windows[0]!.position, positions, coverage };
    }).sort((a, b) => b.score - a.score || b.document.lastAt - a.document.lastAt);
}

/** More than a query has terms. An occurrence is packed into one number, as position * SLOTS + term. */
const SLOTS = 64;

function inOrder(positions: number[][]): Uint32Array {
  const occurrences = new Uint32Array(positions.reduce((sum, { length }) => sum + length, 0));
  let filled = 0;
  positions.forEach((each, term) => {
    for (let at = 0; at < each.length; at++) occurrences[filled++] = each[at]! * SLOTS + term;
  });
  return occurrences.sort();
}

/** What the nth occurrence of a word in a window adds. */
const GAINS = Array.from({ length: 16 }, (_, n) => (K1 + 1) * ((n + 1) / (n + 1 + K1) - n / (n + K1)));

function bestWindow(occurrences: Uint32Array, weights: number[], width: number): { score: number; position: number } {
  const counts = new Int32Array(SLOTS);
  let [score, best, bestFirst, bestLast] = [0, 0, 0, 0];
  for (let first = 0, last = 0; last < occurrences.length; last++) {
    const entering = occurrences[last]! % SLOTS;
    score += weights[entering]! * (GAINS[counts[entering]!++] ?? 0);
    while (occurrences[last]! - occurrences[first]! > width * SLOTS) {
      const leaving = occurrences[first++]! % SLOTS;
      score -= weights[leaving]! * (GAINS[--counts[leaving]!] ?? 0);
    }
    if (score > best + 1e-9) [best, bestFirst, bestLast] = [score, first, last];
  }
  let rarest = occurrences[bestFirst] ?? 0;
  for (const each of occurrences.subarray(bestFirst, bestLast + 1)) {
    if (weights[each % SLOTS]! > weights[rarest % SLOTS]!) rarest = each;
  }
  return { score: best, position: Math.floor(rarest / SLOTS) };
}

// For each pair of neighbours in the query that stand close together somewhere.
function nearness(positions: number[][], weights: number[]): number {
  let sum = 0;
  for (let term = 1; term < positions.length; term++) {
    const [left, right] = [positions[term - 1]!, positions[term]!];
    for (let a = 0, b = 0; a < left.length && b < right.length;) {
      if (Math.abs(left[a]! - right[b]!) <= NEAR) {
        sum += weights[term - 1]! + weights[term]!;
        break;
      }
      if (left[a]! < right[b]!) a++;
      else b++;
    }
  }
  return sum;
}

// Never a filter: people misremember dates, and tell of things some days later.
function dateBonus({ from, to }: DateSpan, { startedAt, lastAt }: IndexedConversation): number {
  const days = (to - from) / DAY;
  const whole = days < 2 ? 15 : days < 40 ? 9 : 3.75;
  if (startedAt >= to) return whole * 0.8 * Math.exp((to - startedAt) / (10 * DAY));
  return lastAt < from ? whole * 0.4 * Math.exp((lastAt - from) / (3 * DAY)) : whole;
}
