import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { fit, renderWhole, sizeOf } from "../../src/core/fit.ts";
import { pageOf, roomAcross } from "../../src/core/pages.ts";
import { parseSlot, slotArguments } from "../../src/core/slot.ts";
import { assertHolds } from "../support/assertions.ts";
import { joinPages } from "../support/conversation.ts";

const piece = fc.constantFrom("word ", "\n", "😀", "漢字", "x".repeat(700), "a line of ordinary length\n".repeat(20));
const bodies = fc.array(
  fc.array(piece, { minLength: 1, maxLength: 80, size: "max" }).map((pieces) => pieces.join("")),
  { minLength: 1, maxLength: 4 },
);
const caps = fc.record({ limit: fc.constantFrom(2_000, 10_000), unit: fc.constantFrom("units", "bytes") });
const sectionsOf = (texts) =>
  texts.map((body, index) => ({ part: "rules", heading: `File ${index}`, body, path: `/file/${index}` }));

Deno.test("fit stays under the cap, splits no character, and names every file that it cut", async () => {
  await fc.assert(
    fc.property(bodies, caps, (texts, cap) => {
      const { text, rest } = fit(sectionsOf(texts), cap);
      assert(sizeOf(text, cap.unit) <= cap.limit && text.isWellFormed());
      for (const { body, path, heading } of sectionsOf(texts)) {
        const cut = rest.find((section) => section.path === path)?.body ?? "";
        assert(body.endsWith(cut) && text.includes(`${heading}\n${body.slice(0, body.length - cut.length)}`));
        assertEquals(text.includes(`Read ${path} now`), cut !== "");
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("pages each stay under the cap and join to the whole text when there is room", async () => {
  await fc.assert(
    fc.asyncProperty(bodies, caps, fc.integer({ min: 2, max: 8 }), async (texts, cap, pages) => {
      const sections = sectionsOf(texts);
      const all = await Promise.all(
        Array.from(
          { length: pages },
          async (_, index) => (await pageOf(sections, { parts: ["rules"], page: index + 1, pages, cap })).text,
        ),
      );
      assert(all.every((page) => sizeOf(page, cap.unit) <= cap.limit && page.isWellFormed()));
      const joined = joinPages(all.toReversed()) || all[0];
      assertEquals(joined, fit(sections, roomAcross(pages, cap)).text);
      if (sizeOf(renderWhole(sections), cap.unit) <= roomAcross(pages, cap).limit) {
        assertEquals(joined, renderWhole(sections));
      }
    }),
    { seed: 2, numRuns: 150 },
  );
});

Deno.test("a file that fits whole comes before a section that can shrink", () => {
  const thread = { part: "thread", heading: "Thread", body: "t".repeat(6_000), shrink: (length) => "t".repeat(length) };
  const { text } = fit([...sectionsOf(["r".repeat(7_000)]), thread], { limit: 10_000, unit: "units" });
  assertHolds(text, "r".repeat(7_000), "t".repeat(2_900));
});

Deno.test("a part without entries rides in the slot before it", () => {
  const slots = slotArguments({ rules: 2, briefing: 1 }).map(([, part, , layout]) =>
    parseSlot(part, layout, undefined)
  );
  assertEquals(slots.map(({ parts, page }) => [parts.join(), page]), [["rules,thread", 1], ["rules,thread", 2], [
    "briefing,tiers",
    1,
  ]]);
});
