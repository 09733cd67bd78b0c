import { assertEquals, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { Changes } from "../../src/edit/changes.ts";
import { editJson5 } from "../../src/edit/json5.ts";
import { findHome } from "../../src/state/home.ts";
import { labTest } from "../support/lab.ts";

// JSON5 is a subset of JavaScript, so the runtime is an independent reader of the texts made here.
const evaluate = (text) => new Function(`return (${text}\n)`)();

const gap = fc.constantFrom("", " ", "\n  ", " /* it's { */ ", ' // "a": [\n', "\r\n\t");
const key = fc.constantFrom("a", "$b", "_c1", "é", "null", "\\u0064", "'e f'", '"g"', "''", "enabled");
const scalar = fc.constantFrom(
  ...["1", "+1", "-0x1F", ".5", "5.", "1e3", "true", "null", '""', '"/* x */"', "'\"'", "'it\\'s'", "'\\x41\\0\\q'"],
  ...["'a\\\nb'", '"a\\\r\nb"', "'\t'", "'\\\\'", "'// x'"],
);
const spaced = (item) => fc.tuple(gap, item, gap).map((parts) => parts.join(""));
const listed = (open, item, close) =>
  fc.tuple(fc.array(item, { maxLength: 4 }), fc.boolean()).map(([items, trailing]) =>
    `${open}${items.join(",")}${trailing && items.length ? "," : ""}${close}`
  );
const { object } = fc.letrec((tie) => ({
  value: spaced(fc.oneof({ maxDepth: 3 }, scalar, tie("object"), tie("array"))),
  array: listed("[", tie("value"), "]"),
  object: listed("{", fc.tuple(spaced(key), tie("value")).map((pair) => pair.join(":")), "}"),
}));

function staged(lab, text) {
  const [changes, path] = [new Changes(findHome(lab.path(".rouse"))), lab.write("config.json5", text)];
  return (edit) => {
    editJson5(changes, path, edit);
    return changes.read(path);
  };
}

labTest("any JSON5 is read as JavaScript reads it, and an addition taken back leaves the same bytes", async (lab) => {
  const property = fc.property(object, (text) => {
    const edit = staged(lab, text);
    assertEquals(edit((document) => assertEquals(document.get([]), evaluate(text))), text);
    const added = edit((document) => document.set(["ours", "enabled"], true));
    assertEquals(evaluate(added), { ...evaluate(text), ours: { enabled: true } });
    assertEquals(edit((document) => document.remove(["ours", "enabled"])), text);
  });
  await fc.assert(property, { seed: 5, numRuns: 300 });
});

labTest("values in JSON5's own spelling can be replaced and removed", (lab) => {
  const edit = staged(lab, "{ a: 'x', b: ['y', 'z'], c: Infinity }");
  const edited = edit((document) => {
    document.set(["a"], "new");
    document.remove(["b", 0]);
  });
  assertEquals(edited, `{ a: "new", b: [ 'z'], c: Infinity }`);
});

labTest("what is not JSON5 is refused at its line", (lab) => {
  for (const fault of ["a: bare", "1a: 1", "a: 'open", "a: 1 b: 2", "a: 0x", "/* open"]) {
    assertThrows(() => staged(lab, `{ first: 'x\\\ny',\n${fault}\n}`)(() => {}), SyntaxError, "config.json5:3: ");
  }
});
