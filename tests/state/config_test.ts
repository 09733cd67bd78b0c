import { assert, assertEquals } from "@std/assert";
import { isWithin } from "../../src/platform/path.ts";
import { loadConfig } from "../../src/state/config.ts";
import { findHome } from "../../src/state/home.ts";
import { appendLog, readLog } from "../../src/state/log.ts";
import { assertHolds } from "../support/assertions.ts";
import { labTest } from "../support/lab.ts";

function configOf(lab, content) {
  lab.write(".rouse/config.jsonc", content);
  return loadConfig(findHome(lab.path(".rouse")));
}

labTest("a config may have comments, trailing commas, a BOM, CRLF or UTF-16, or be empty", async (lab) => {
  const text = '// mine\r\n{ "thread": { "budget": 3000, }, }\r\n';
  const utf16 = new Uint8Array(new Uint16Array([0xfeff, ...[...text].map((unit) => unit.charCodeAt(0))]).buffer);
  for (const content of [text, `\ufeff${text}`, utf16]) {
    assertEquals((await configOf(lab, content)).config.thread, { budget: 3000, retentionDays: 90 });
  }
  for (const content of ["", "// nothing yet\n"]) assertEquals((await configOf(lab, content)).unreadable, undefined);
});

labTest("a wrong setting is named by line and field, and the rest still counts", async (lab) => {
  const { config, problems } = await configOf(
    lab,
    '{\n"thread": { "budget": "big", "retentionDays": 7 },\n"gaurd": {}\n}',
  );
  assertEquals(config.thread, { budget: 6000, retentionDays: 7 });
  assertHolds(problems[0], 'config.jsonc:2:13: "thread.budget" must be a whole number');
  assertHolds(problems[1], ":3:1:", 'did you mean "guard"?');
  assertHolds((await configOf(lab, "[]")).unreadable, "must be an object");
});

labTest("a log stays bounded and keeps its newest lines", (lab) => {
  const home = findHome(lab.path(".rouse"));
  for (let count = 0; count < 500; count++) appendLog(home, "test", { count }, 2_000);
  assert(lab.stored().length < 4_200);
  assertEquals(readLog(home, "test").at(-1).count, 499);
});

Deno.test("a folder contains itself and what is below it, not a namesake", () => {
  assertEquals(
    [["/a/app", "/a/app"], ["/a/app", "/a/app/x"], ["/", "/a"], ["/a/app", "/a/apple"]].map((pair) =>
      isWithin(...pair, false)
    ),
    [true, true, true, false],
  );
  assertEquals([["D:\\Code", "d:/code/x"], ["D:\\Code", "C:\\Code"]].map((pair) => isWithin(...pair, true)), [
    true,
    false,
  ]);
});
