import { assert, assertEquals } from "@std/assert";
import { bansIn } from "../../../src/reflexes/voice/bans.ts";
import { scoreBuiltIn } from "../../../src/reflexes/voice/builtin.ts";
import { proseOf } from "../../../src/reflexes/voice/prose.ts";
import { measure, profileOf } from "../../../src/reflexes/voice/style.ts";
import { gushing, plain } from "./replies.ts";

const namesIn = (core) => bansIn(core).map(({ name }) => name).join(" ");
const breaks = (core, reply) => bansIn(core).some((ban) => ban.isBrokenBy(proseOf(reply)));

function score(earliest, later, core = "Be brief.") {
  const profile = profileOf(earliest.map((text) => measure(proseOf(text))));
  const replies = [...earliest, ...later].map((text, at) => ({ at, text }));
  return scoreBuiltIn({ text: core }, replies, { replies: earliest.length, until: earliest.length - 1, profile });
}

Deno.test("bans are read from sentences, lists and headings", () => {
  const cases = {
    'Never say "Great question!" or “I’d be happy to”.': `"Great question" "I'd be happy to"`,
    "You don't write 'let's dive in', ever.": `"let's dive in"`,
    'Never say "utilise"; say "use".': '"utilise"',
    'Do not write "leverage", write "use".': '"leverage"',
    'Say "use", not "utilise".': '"utilise"',
    'Prefer "fix" instead of "remediate".': '"remediate"',
    'Never say "Sure." Say "yes".': '"Sure"',
    'Never open\nwith "Sure".': '"Sure" as an opening',
    "No emoji, no em-dashes, and no exclamation marks.": "emoji em dashes exclamation marks",
    "Never write emoji.": "emoji",
    "Banned words: delve, tapestry and synergy.": '"delve" "tapestry" "synergy"',
    "Never use the word delve.": '"delve"',
    '"As an AI" is banned.': '"As an AI"',
    '**What it does not do.** "Certainly!", "Of course".': '"Certainly" "Of course"',
    '## Words to avoid\r\n\r\n- delve\r\n- "seamless" (say "smooth")\r\n\r\n## Likes\r\n- "tea"': '"delve" "seamless"',
    'Never say:\n- "circle back"\n- `synergy`\n\nYou like:\n- "ship it"': '"circle back" "synergy"',
    '# Never\n1. Use bullet points\n2. Push to "main"': "bullet points",
    "从不说废话。Never say “好的呢”.": '"好的呢"',
  };
  for (const [core, expected] of Object.entries(cases)) assertEquals(namesIn(core), expected, core);
});

Deno.test("what a core allows, or forbids doing rather than writing, is no ban", () => {
  const cores = [
    'You say "no" when the answer is no.',
    'Never push to "main". Never use `npm`.',
    'Never forget to say "thanks". Don\'t be afraid to say "I do not know".',
    "No more than one emoji. No emoji unless asked. Do not overuse em dashes.",
    'Never guess. "I do not know" is a good answer.',
    "Never write code without tests. Never say you are done before they pass.",
    "No hedging, use bullet points.",
    '<!-- Never say "example". -->\n```\nNever say "sample".\n```',
  ];
  for (const core of cores) assertEquals(namesIn(core), "", core);
});

Deno.test("a ban matches the agent's own whole words, and not code or quotations", () => {
  const core = 'Never say "delve", "Sure!", "I\'m (so) sorry" or "ok". Never start with "So".';
  for (const reply of ["Delving in.", "It DELVES.", "Done. Sure, why not.", "I’m (so)\nsorry", "**So** it is."]) {
    assert(breaks(core, reply), reply);
  }
  for (const reply of ["Make sure.", "A token, took.", "It is so.", "`delve`", "> delve", "````\n```\ndelve\n````"]) {
    assert(!breaks(core, reply), reply);
  }
});

Deno.test("one voice stays steady and another is flagged, over many seeds", () => {
  for (let seed = 0; seed < 60; seed++) {
    const [earliest, later] = [plain(20, `a${seed}`), plain(20, `b${seed}`)];
    assertEquals(score(earliest, later).verdict, "steady", `seed ${seed}`);
    assertEquals(score(earliest, gushing(20, seed)).verdict, "drifting", `seed ${seed}`);
  }
});

Deno.test("one slip or one odd reply is not drift, but a habit is", () => {
  const core = 'Never say "Great question".';
  const slips = (count) => plain(20, "later").map((text, index) => index < count ? `Great question. ${text}` : text);
  assertEquals(score(plain(20), [...slips(1).slice(0, 19), gushing(40).join(" ")], core).verdict, "steady");
  const { verdict, responsible } = score(plain(20), slips(5), core);
  assertEquals([verdict, responsible.map(({ at }) => at)], ["drifting", [24, 23, 22, 21, 20]]);
});

Deno.test("a large and hostile core or reply is read to its end", () => {
  for (const unit of ['"', "'a ", "never say ", ": ", "<!--", "\n", "\n- ", "*", "`", " ", "a"]) {
    const text = unit.repeat(120_000 / unit.length);
    assert(namesIn(`${text}\n-->\n\nNo emoji.`).includes("emoji"), unit);
    assert(Object.values(measure(`word ${proseOf(text)}`)).every(Number.isFinite), unit);
  }
});
