import { assertEquals, assertMatch, assertThrows } from "@std/assert";
import { libraryNotices } from "../../scripts/tasks/notices.ts";
import { labTest } from "../support/lab.ts";

function noticesFor(lab, sources) {
  const map = { sources: Object.keys(sources), sourcesContent: Object.values(sources) };
  lab.write("bundle/rouse.js.map", JSON.stringify(map));
  return libraryNotices(lab.path("bundle"), lab.project);
}

function addPackage(lab, name) {
  lab.write(`cache/${name}/package.json`, JSON.stringify({ name, version: "1.0.0", license: "ISC" }));
  lab.write(`cache/${name}/esm/package.json`, '{"type":"module"}');
  lab.write(`cache/${name}/esm/index.js`, "");
  return `../cache/${name}/esm/index.js`;
}

labTest("notices list each bundled package once, from npm or @std, and none of Rouse's own files", (lab) => {
  lab.write("project/.tools/deno/node_modules/deno/LICENSE", "The terms of Deno.");
  lab.write("cache/used/LICENSE.md", "The terms of used.");
  addPackage(lab, "unused");
  lab.write("std/cli/deno.json", '{"name":"@std/cli","version":"1.0.0"}');
  const notices = noticesFor(lab, {
    "../std/cli/parse_args.ts": "",
    "../project/src/own.ts": "",
    [addPackage(lab, "used")]: "",
    "https://example.com/@std/path/1.1.6/join.ts": "// Copyright the first.\n",
    "https://example.com/@std/path/1.1.6/resolve.ts": "// Copyright the first.\n// Copyright the second.\n",
  });
  assertEquals(notices.match(/^.*(?=\n=+\n\n)/gm), [
    "@std/cli 1.0.0 (MIT)",
    "@std/path 1.1.6 (MIT)",
    "used 1.0.0 (ISC)",
  ]);
  assertMatch(
    notices,
    /=\n\nCopyright the first\.\nCopyright the second\.\n\nThe terms of Deno\.[^]*The terms of used\./,
  );
});

labTest("bundled code without a licence, or of unknown origin, stops the release", (lab) => {
  assertThrows(() => noticesFor(lab, { [addPackage(lab, "bare")]: "" }), Error, "has no licence file");
  assertThrows(() => noticesFor(lab, { "https://example.com/mod.ts": "" }), Error, "Cannot tell which package");
});
