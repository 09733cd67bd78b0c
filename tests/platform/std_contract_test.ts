// The part of @std that Rouse uses. It runs against JSR on the standard route and against the adapters on the other.
import {
  assert,
  assertEquals,
  assertMatch,
  assertNotEquals,
  assertNotMatch,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import { parseArgs } from "@std/cli/parse-args";
import { copySync } from "@std/fs/copy";
import { parse } from "@std/jsonc";
import * as posix from "@std/path/posix";
import * as windows from "@std/path/windows";

Deno.test("parseArgs keeps the last of a repeated flag unless it is collected", () => {
  const parsed = parseArgs(["--a=1", "--a=2", "--b=x", "--b=y", "--on"], {
    string: ["a", "b", "c"],
    collect: ["b"],
    boolean: ["on", "off"],
  });
  assertEquals([parsed.a, parsed.b, parsed.c, parsed.on, parsed.off], ["2", ["x", "y"], undefined, true, false]);
});

Deno.test("jsonc accepts comments and trailing commas, and throws on a fault, a BOM and empty text", () => {
  assertEquals(JSON.stringify(parse('{ // c\n"a": [1,], /* d */ }')), '{"a":[1]}');
  for (const text of ['{"a" 1}', "\ufeff{}", ""]) assertThrows(() => parse(text), SyntaxError);
});

Deno.test("posix paths are joined, resolved and taken apart", () => {
  assertEquals([posix.join("/a", "b", "..", "c"), posix.join("/a", "."), posix.join("/a", "/b")], [
    "/a/c",
    "/a",
    "/a/b",
  ]);
  assertEquals([posix.resolve("/a", "../b/"), posix.resolve("/a", "/c"), posix.relative("/a/b", "/a/c")], [
    "/b",
    "/c",
    "../c",
  ]);
  assertEquals([posix.dirname("/a/b"), posix.dirname("/"), posix.basename("/a/b.c")], ["/a", "/", "b.c"]);
  assertEquals([posix.isAbsolute("/a"), posix.isAbsolute("a")], [true, false]);
});

Deno.test("windows paths know drives, whichever separator comes back", () => {
  assertEquals(windows.resolve("D:\\code", "app\\..\\shop").replaceAll("\\", "/"), "D:/code/shop");
  assertEquals([windows.isAbsolute("D:\\a"), windows.isAbsolute("a\\b"), windows.basename("D:\\a\\b")], [
    true,
    false,
    "b",
  ]);
});

Deno.test("copySync copies a tree", () => {
  const folder = Deno.makeTempDirSync();
  Deno.mkdirSync(`${folder}/a/b`, { recursive: true });
  Deno.writeTextFileSync(`${folder}/a/b/c`, "text");
  copySync(`${folder}/a`, `${folder}/copy`);
  assertEquals(Deno.readTextFileSync(`${folder}/copy/b/c`), "text");
  Deno.removeSync(folder, { recursive: true });
});

Deno.test("each assertion fails when it should", () => {
  const wrong = [
    () => assert(0),
    () => assertEquals({ a: [1] }, { a: [2] }),
    () => assertNotEquals([1], [1]),
    () => assertMatch("a", /b/),
    () => assertNotMatch("a", /a/),
    () => assertStringIncludes("a", "b"),
    () => assertThrows(() => {}),
    () => assertThrows(() => JSON.parse("{"), TypeError),
  ];
  for (const assertion of wrong) assertThrows(assertion);
});
