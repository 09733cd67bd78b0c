// Runs a search, and gives each hit its excerpt, its request and its outcome.
import { now } from "../../platform/system.ts";
import { clip, oneLine } from "../../platform/text.ts";
import type { Archive } from "./archive.ts";
import { collectionsOf, isWantedFile, mayHaveEdited, type WantedFile } from "./edits.ts";
import { type Excerpt, excerptOf } from "./excerpt.ts";
import type { PassageFile, PassageHeader } from "./passage_file.ts";
import { opensTurn, type Passage } from "./passages.ts";
import { correctSpelling, parseQuery, type Query } from "./query.ts";
import { rank, type Ranked } from "./rank.ts";
import { positionsOf } from "./segment.ts";
import { idShortener } from "./short_ids.ts";
import { PASSAGE_START, wordsIn } from "./terms.ts";
import { outcomeIn, turnsOf } from "./turns.ts";
import type { IndexedConversation } from "./word_index.ts";

interface SearchRequest {
  text: string;
  limit: number;
  since?: number;
  host?: string;
  file?: WantedFile;
}

export interface Hit {
  header: PassageHeader;
  /** For `rouse read`. */
  place: string;
  at: number;
  kind: Passage["kind"];
  excerpt: Excerpt;
  /** The prompt that it answers, unless that is the title. */
  request?: string;
  /** How the agent's last reply in that turn began. */
  outcome?: string;
  /** The words that the conversation does not have. */
  missing: string[];
}

export interface SearchResult {
  hits: Hit[];
  corrections: [written: string, corrected: string][];
}

/** There are no hits unless, for some conversation, its coverage times its number of matched terms reaches this. */
const LEAST_COVERAGE = 0.4;
/** An error code such as p1017. A match on one counts whatever the coverage. */
const CODE = /^[a-z]+\d{3}/;
/** A hit is left out when it scores less than this share of the best one. */
const LEAST_SCORE = 0.2;
/** How many passages on each side of a hit are searched for its prompt and outcome. */
const CONTEXT_PASSAGES = 150;

export function search(archive: Archive, { text, limit, since = 0, host, file }: SearchRequest): SearchResult {
  const collections = collectionsOf(archive);
  const segments = collections.flatMap(({ segments }) => segments);
  const query = correctSpelling(
    parseQuery(text, now()),
    (term) => segments.reduce((sum, segment) => sum + segment.weightOf(term), 0),
  );
  const editors = file && new Set(
    mayHaveEdited(collections, file).filter((document) =>
      archive.open(document).slice().some(({ kind, text }) => kind === "edit" && isWantedFile(file, text))
    ),
  );
  const isWanted = (document: IndexedConversation) =>
    document.lastAt >= since && (!host || document.host === host) && (!editors || editors.has(document));
  const ranked = rank(collections, query, isWanted, limit);

  const found: [Ranked, PassageFile, number][] = [];
  for (const each of query.phrases.length > 0 ? ranked : []) {
    const numbers = query.phrases.map((phrase) => passageWithPhrase(archive, each, query, phrase));
    if (!numbers.includes(undefined)) found.push([each, archive.open(each.document), numbers[0]!]);
    if (found.length === limit) break;
  }
  // Quotes are also a part of error messages and of loose questions, so with other words beside them they may miss.
  const hasPhrases = found.length > 0;
  const fits = ({ coverage, positions }: Ranked) =>
    coverage * positions.filter(({ length }) => length > 0).length >= LEAST_COVERAGE ||
    query.terms.some(({ term }, index) => CODE.test(term) && positions[index]!.length > 0);
  if (!hasPhrases && !query.isAllQuoted && (ranked.some(fits) || query.terms.every(({ isOptional }) => isOptional))) {
    for (const each of ranked.slice(0, limit).filter(({ score }) => score >= ranked[0]!.score * LEAST_SCORE)) {
      found.push([each, archive.open(each.document), passageAt(each)(each.position)]);
    }
  }

  const shorten = idShortener(archive.sessions);
  const terms = new Set(query.terms.map(({ term }) => term));
  const hits = found.map(([{ positions }, file, number]): Hit => {
    const lacking = query.terms.filter(({ isOptional }, index) => !isOptional && positions[index]!.length === 0);
    const missed = hasPhrases ? [] : query.phrases.map(({ text }) => `"${text}"`);
    const { passage, ...context } = describe(file, number, terms, hasPhrases);
    return {
      ...context,
      header: file.header,
      place: `${shorten(file.header.session)}:${passage + 1}`,
      missing: [...new Set([...missed, ...lacking.map(({ written }) => written)])],
    };
  });
  const corrections = query.terms.flatMap(({ written, corrected }): [string, string][] =>
    corrected ? [[written, corrected]] : []
  );
  return { hits, corrections };
}

function describe(
  file: PassageFile,
  number: number,
  terms: Set<string>,
  isExact: boolean,
): Pick<Hit, "at" | "kind" | "excerpt" | "request" | "outcome"> & { passage: number } {
  const first = Math.max(0, number - CONTEXT_PASSAGES);
  const around = file.slice(first, number + CONTEXT_PASSAGES);
  // A stretch may span passages, and a neighbour may hold more of it.
  const [best] = (isExact ? [0] : [0, 1, -1]).map((step) => number - first + step).filter((at) => around[at])
    .map((at) => ({ at, excerpt: excerptOf(around[at]!.text, terms) }))
    .sort((a, b) => b.excerpt.found - a.excerpt.found);
  const { at, excerpt } = best!;
  const start = around.findLastIndex((each, index) => index <= at && opensTurn(each));
  const end = around.findIndex((each, index) => index > at && opensTurn(each));
  const isWhole = end >= 0 || first + around.length === file.header.count;
  const inTurn = around.slice(Math.max(start, 0), end < 0 ? undefined : end);
  const turns = turnsOf(inTurn.filter(({ kind }, index) => kind !== "command" || index >= inTurn.length - 2));
  const request = start >= 0 && around[at]!.kind !== "prompt" ? oneLine(turns[0]!.prompt) : "";
  const outcome = isWhole ? outcomeIn(turns) : undefined;
  return {
    passage: first + at,
    at: around[at]!.at || file.header.modified,
    kind: around[at]!.kind,
    excerpt,
    request: file.header.title?.startsWith(request.slice(0, 40)) ? undefined : clip(request, 160) || undefined,
    outcome: outcome && excerpt.text.includes(outcome.slice(0, 40)) ? undefined : outcome,
  };
}

/** From a position in the document to the number of its passage. */
function passageAt({ collection, document }: Ranked): (position: number) => number {
  const starts = collection.segments.flatMap((segment) => segment.postingsOf(PASSAGE_START))
    .filter((posting) => posting.document === document.id).flatMap(positionsOf);
  return (position) => starts.findLastIndex((start) => start <= position);
}

// The index holds only stems and no stop words, so a match is confirmed against the text.
function passageWithPhrase(
  archive: Archive,
  ranked: Ranked,
  query: Query,
  { text, terms }: Query["phrases"][number],
): number | undefined {
  const [first = [], ...others] = terms.map((term) =>
    ranked.positions[query.terms.findIndex((each) => each.term === term)] ?? []
  );
  const following = others.map((positions) => new Set(positions));
  const starts = first.filter((start) => following.every((positions, index) => positions.has(start + index + 1)));
  if (starts.length === 0) return undefined;
  const plain = (written: string) => wordsIn(written.normalize()).join(" ").toLowerCase();
  const file = archive.open(ranked.document);
  return [...new Set(starts.map(passageAt(ranked)))]
    .find((number) => plain(file.slice(number, number + 1)[0]?.text ?? "").includes(plain(text)));
}
