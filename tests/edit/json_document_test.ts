import { assert, assertEquals, assertThrows } from "@std/assert";
import { parse } from "@std/jsonc";
import * as fc from "fast-check";
import { JsonDocument } from "../../src/edit/json_document.ts";

const plain = (text) => JSON.parse(JSON.stringify(parse(text)));
const key = fc.constantFrom("a", "b", "hooks", "list", "é");
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(1, true, "x, ]}", "// no comment"),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(key, tie("value"), { maxKeys: 3 }),
  ),
}));

/** The same value as people might have typed it. */
const document = fc.record({
  object: fc.dictionary(key, value, { maxKeys: 4 }),
  indent: fc.constantFrom("", "  ", "    ", "\t"),
  eol: fc.constantFrom("\n", "\r\n"),
  comments: fc.boolean(),
  trailingCommas: fc.boolean(),
  roomy: fc.boolean(),
  ending: fc.constantFrom("", "\n"),
}).map(({ object, indent, eol, comments, trailingCommas, roomy, ending }) => {
  let text = JSON.stringify(object, null, indent);
  if (trailingCommas) {
    text = text.replace(/([^[{,\s])(\n\s*[\]}])(?=,?$)/gm, "$1,$2").replace(/([\]}])(\n\s*[\]}])/g, "$1,$2");
  }
  if (roomy) text = text.replaceAll("[]", "[ ]").replaceAll("{}", indent ? "{\n}" : "{ }");
  if (comments) text = text.replaceAll("\n", " // note, {\n");
  return (text + ending).replaceAll("\n", eol);
});

function containersOf(node, path = []) {
  if (typeof node !== "object") return [];
  const keys = Array.isArray(node) ? [...node.keys()] : Object.keys(node);
  return [{ path, node }, ...keys.flatMap((name) => containersOf(node[name], [...path, name]))];
}

Deno.test("an insertion changes the value as asked, and its removal gives back the same bytes", async () => {
  await fc.assert(
    fc.property(document, fc.nat(), value, (text, pick, added) => {
      const expected = plain(text);
      const containers = containersOf(expected);
      const { path, node } = containers[pick % containers.length];
      const edited = new JsonDocument("f", text, false);
      if (Array.isArray(node)) edited.append(path, added);
      else edited.set([...path, "new", "deep"], added);
      const place = Array.isArray(node)
        ? [...path, node.push(added) - 1]
        : (node.new = { deep: added }, [...path, "new", "deep"]);
      assertEquals(JSON.stringify(plain(edited.text)), JSON.stringify(expected));
      if (text.includes("\r\n")) assert(!/[^\r]\n/.test(edited.text));

      const later = new JsonDocument("f", edited.text, false, edited.emptied);
      later.remove(place);
      assertEquals(later.text, text);
    }),
    { seed: 3, numRuns: 1_500 },
  );
});

Deno.test("removing any member leaves valid JSON with the comments of the others", () => {
  const text = '{\n  // first\n  "a": 1, // one\n  "b": [1, 2, 3],\n  /* last */ "c": 3\n}\n';
  for (
    const [path, left] of [[["a"], { b: [1, 2, 3], c: 3 }], [["b", 0], { a: 1, b: [2, 3], c: 3 }], [["c"], {
      a: 1,
      b: [1, 2, 3],
    }]]
  ) {
    const edited = new JsonDocument("f", text, false);
    edited.remove(path);
    assertEquals(plain(edited.text), left);
    assert(["// first", "// one", "/* last */"].every((comment) => edited.text.includes(comment)));
  }
});

Deno.test("any text either parses or is refused with a place", async () => {
  const fragment = fc.constantFrom("{", "}", "[", "]", '"a"', ":", ",", "1", "//", "/*", "*/", "\n", '"', "\\", "\0");
  await fc.assert(
    fc.property(fc.array(fragment, { maxLength: 14 }), fc.boolean(), (fragments, strict) => {
      try {
        new JsonDocument("f", fragments.join(""), strict).set(["k"], 1);
      } catch (error) {
        assert(/^f:\d+:\d+: /.test(error.message), error.stack);
      }
    }),
    { seed: 4, numRuns: 2_000 },
  );
  assertThrows(() => new JsonDocument("f", "[".repeat(100_000), false), SyntaxError, "nested more than");
});
