import { assert, assertEquals, assertThrows } from "@std/assert";
import { dateIn, timeSince } from "../../../src/history/search/dates.ts";
import { excerptOf } from "../../../src/history/search/excerpt.ts";
import { correctSpelling, parseQuery } from "../../../src/history/search/query.ts";
import { DamagedIndex, positionsOf, Segment, SegmentBuilder } from "../../../src/history/search/segment.ts";
import { analyse, wordsIn } from "../../../src/history/search/terms.ts";
import { seeded } from "../../support/secrets.ts";

const NOW = +new Date(2026, 2, 11, 15); // A Wednesday.
const termsOf = (text) => wordsIn(text).map(analyse).flatMap(({ parts, extras }) => [...parts, ...extras]);

Deno.test("a query's words match other forms, parts of names, and scripts without spaces", () => {
  const cases = [
    ["retry budget", "const retryBudgetMs = 5"],
    ["retry_budget", "RETRY_BUDGET"],
    ["retrybudget", "retryBudget"],
    ["http server", "HTTPServer"],
    ["migrating broke", "The migration breaks"],
    ["resume", "Résumé"],
    ["cafe\u0301", "café"],
    ["миграции", "Миграция упала"],
    ["连接池", "数据库连接池已满"],
    ["锁", "出现死锁了"],
    ["タイムアウト", "接続がタイムアウトしました"],
    ["캐시", "캐시를 비웠습니다"],
    ["ฐานข้อมูล", "เชื่อมต่อฐานข้อมูลไม่ได้"],
  ];
  for (const [query, text] of cases) {
    const wanted = parseQuery(query, NOW).terms.filter(({ isOptional }) => !isOptional).map(({ term }) => term);
    assert(wanted.length > 0 && wanted.every((term) => termsOf(text).includes(term)), `${query} in ${text}`);
  }
  assertEquals(termsOf("What did we do about it?"), []);
});

Deno.test("only a word that was never said is corrected, and never a code or a quoted one", () => {
  const known = termsOf("webhook receiver authentication P1018 cache cached");
  const corrected = (text) =>
    correctSpelling(parseQuery(text, NOW), (term) => Number(known.includes(term))).terms.flatMap((each) =>
      each.corrected ?? []
    );
  assertEquals(corrected("webhok reciever authentcation"), ["webhook", "receiver", "authentication"]);
  assertEquals(corrected('P1017 "webhok" cache zebra'), []);
});

Deno.test("dates are read as people type them", () => {
  const day = (at) => `${new Date(at).getFullYear()}-${new Date(at).getMonth() + 1}-${new Date(at).getDate()}`;
  const cases = {
    "the outage on 2026-02-03": "2026-2-3 2026-2-4",
    "3rd of Feb, 2025": "2025-2-3 2025-2-4",
    "on October 13": "2025-10-13 2025-10-14",
    "in January": "2026-1-1 2026-2-1",
    "May 2023": "2023-5-1 2023-6-1",
    "yesterday": "2026-3-10 2026-3-11",
    "last Wednesday": "2026-3-4 2026-3-5",
    "last week": "2026-3-2 2026-3-9",
    "two days ago": "2026-3-9 2026-3-10",
    "it may fail on port 2024": undefined,
    "migrations/2026-02-03_users.sql": undefined,
    "February 31": undefined,
  };
  for (const [text, span] of Object.entries(cases)) {
    const found = dateIn(text, NOW);
    assertEquals(found && `${day(found.from)} ${day(found.to)}`, span, text);
  }
  const since = ["3d", "2 Weeks ago", "1mo", "March", "monday", "2026-01-05", "5m", "soon", "3"];
  assertEquals(since.map((text) => timeSince(text, NOW)).map((at) => at && day(at)), [
    ...["2026-3-8", "2026-2-25", "2026-2-9", "2026-3-1", "2026-3-9", "2026-1-5"],
    ...[undefined, undefined, undefined],
  ]);
});

Deno.test("an excerpt is the stretch with most of the words, and marks them", () => {
  const filler = "Nothing of note here. ".repeat(30);
  const { text, marks } = excerptOf(
    `A retry. ${filler}We cap\nretries with a budget. ${filler}`,
    new Set(["retri", "budget"]),
  );
  assertEquals(marks.map((mark) => text.slice(...mark)), ["retries", "budget"]);
  assert(text.length <= 282 && /^….*We cap retries.*…$/.test(text), text);
});

Deno.test("a segment gives back what was put in, and notices any changed byte", () => {
  const random = seeded("segment");
  const builder = new SegmentBuilder();
  const wanted = new Map();
  for (let document = 0; document < 300; document += 7) {
    const positions = new Map();
    for (let at = 0; at < 3e6; at += Math.ceil(random() ** 4 * 2e5)) {
      const term = `t${Math.floor(random() * 400)}é`;
      positions.set(term, [...positions.get(term) ?? [], at]);
    }
    builder.add(document, positions);
    for (const [term, each] of positions) wanted.set(term, [...wanted.get(term) ?? [], [document, each]]);
  }
  const { bytes, root } = builder.build();
  const open = (bytes) => new Segment({ read: (offset, length) => bytes.subarray(offset, offset + length) }, root);
  const segment = open(bytes);
  for (const term of [...wanted.keys(), "a", "t1", "z"]) {
    assertEquals(segment.postingsOf(term).map((each) => [each.document, positionsOf(each)]), wanted.get(term) ?? []);
  }
  for (let at = 20; at < bytes.length; at += 997) {
    assertThrows(() => open(bytes.with(at, bytes[at] ^ 4)).verify(), DamagedIndex);
  }
});
