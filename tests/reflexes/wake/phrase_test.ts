import { assertEquals } from "@std/assert";
import { matchNames } from "../../../src/reflexes/wake/names.ts";
import { onlyWakes, parsePhrase } from "../../../src/core/wake_phrases.ts";
import { scopesOf } from "../../../src/state/scope.ts";

const PHRASES = [
  "waky waky",
  "wake up the swarm",
  "reincarnate",
  "reincarnate the swarm",
  "restore context",
  "codi wake",
  "codi reincarnate",
];

Deno.test("each phrase wakes in any case and with any ending", () => {
  for (const phrase of PHRASES) {
    for (const prompt of [phrase, `  ${phrase.toUpperCase()}!\n`, `${phrase}.`, `${phrase}, please`, `${phrase} ☀️`]) {
      assertEquals(parsePhrase(prompt), { names: [], doubtful: [] }, prompt);
    }
  }
});

Deno.test("the names after a phrase are told apart", () => {
  for (
    const [prompt, names, doubtful = []] of [
      ["waky waky jane acme", ["jane", "acme"]],
      ["Waky Waky, Jane Doe and Acme Corp.", ["Jane Doe", "Acme Corp"]],
      ["codi wake: O'Brien, José, billing-v2", ["O'Brien", "José", "billing-v2"]],
      ["wake up the swarm — 田中", ["田中"]],
      ["restore context for Acme", ["Acme"]],
      ["restore context menu", ["menu"], ["menu"]],
      ["RESTORE CONTEXT MENU", ["MENU"], ["MENU"]],
    ]
  ) assertEquals(parsePhrase(prompt), { names, doubtful }, prompt);
});

Deno.test("two phrases also count after a greeting and before a comma, and a request is kept", () => {
  for (const prompt of ["good morning, waky waky", "Hi Claude! Waky waky.", "hey ☀️ wake up the swarm"]) {
    assertEquals([parsePhrase(prompt), onlyWakes(prompt)], [{ names: [], doubtful: [] }, true], prompt);
  }
  for (
    const [prompt, names] of [
      ["waky waky, let's pick up the acme work", ["pick", "acme", "work"]],
      ["Morning! Wake up the swarm, fix billing.\nIt is for Jane Doe.", ["billing", "Jane Doe"]],
    ]
  ) assertEquals([parsePhrase(prompt), onlyWakes(prompt)], [{ names, doubtful: [], hasRequest: true }, false], prompt);
});

Deno.test("a sentence that starts like a phrase is an ordinary prompt", () => {
  for (
    const prompt of [
      "restore context after the exception in parse()",
      "Restore Context After Errors",
      "restore context.json from git",
      "restore context.json",
      "restore contexts",
      "reincarnate the deleted pod",
      "reincarnated",
      "codi wakes",
      "waky waky is not recognised",
      "waky waky\nnow fix every test",
      "waky waky ../../secrets",
      "what does waky waky do?",
      "why does waky waky fail?",
      "hi, waky waky is broken",
      "hey why waky waky",
      "in the docs, waky waky, the phrase, is misspelt",
      "good morning, restore context",
      "restore context, then fix the build",
      `waky waky ${"name ".repeat(100)}`,
    ]
  ) assertEquals(parsePhrase(prompt), undefined, prompt);
});

Deno.test("a name finds files by whole words, and a full name no namesake", () => {
  const files = [
    "jane-doe.md",
    "jane_smith.md",
    "José García.md",
    "acme.md",
    "acme-billing",
    "joanne.md",
    "o-brien.md",
  ];
  for (
    const [names, paths, unmatched = []] of [
      [["jane"], ["jane-doe.md", "jane_smith.md"]],
      [["Jane Doe"], ["jane-doe.md"]],
      [["jane", "doe"], ["jane-doe.md"]],
      [["Jane Miller"], [], ["Jane Miller"]],
      [["garcia", "ann"], ["José García.md"], ["ann"]],
      [["Acme Corp"], ["acme.md"]],
      [["acme", "billing"], ["acme.md", "acme-billing"]],
      [["O'Brien", "md"], ["o-brien.md"], ["md"]],
    ]
  ) assertEquals(matchNames(names, files), { paths, unmatched }, names.join());
});

Deno.test("a scope mark is found in front matter or near the top, however it is typed", () => {
  for (
    const [text, scopes, path = "a.md"] of [
      ["---\ntitle: x\nscope: family\n---\n", ["family"]],
      ['---\nscope: ["family", work] # both\n---\n', ["family", "work"]],
      ["---\nscope:\n  - family\n  - work\ntitle: [\n---\n", ["family", "work"]],
      ["# Title\n\nscope: family\n", ["family"]],
      ["<!-- scope: family -->\n", ["family"]],
      [`${"key: 1\n".repeat(20)}scope: family\n`, ["family"], "a.yaml"],
      ["streams:\n  scope: inner\n", [], "a.yaml"],
      ["# Handoff\nscope: acme corp\n", ["acme corp"]],
      ["Scope: family\n", ["family"]],
      ["# Now\n\n\n\n\n**Scope:** family, work\n", ["family", "work"]],
      [`<!--\n${"About this file.\n".repeat(9)}-->\nscope: family\n`, ["family"]],
      ["<!--\n  SCOPE: family\n-->\n", ["family"]],
      [`${"Prose.\n".repeat(5)}Scope: the billing rewrite\n`, []],
      ["The scope: small\n", []],
      ["---\ntitle: x\n---\nscope: body\n", ["body"]],
    ]
  ) assertEquals(scopesOf(path, text), scopes, text);
});
