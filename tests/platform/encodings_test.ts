import { assertEquals, assertThrows } from "@std/assert";
import { decodeText } from "../../src/platform/text.ts";
import { assertHolds, assertLacks } from "../support/assertions.ts";
import { Conversation } from "../support/conversation.ts";
import { labTest } from "../support/lab.ts";

const TEXT = "Сначала тесты 😀";
const utf8 = (text) => new TextEncoder().encode(text);
const utf16 = (text) => new Uint8Array(Uint16Array.from(text.split(""), (unit) => unit.charCodeAt(0)).buffer);
const swapped = (bytes) => bytes.map((_, index) => bytes[index ^ 1]);
const WINDOWS_1251 = new Uint8Array([0xd1, 0xed, 0xe0, 0xf7, 0xe0, 0xeb, 0xe0, 0x0a]);

Deno.test("UTF-8 and marked UTF-16 are read, even when cut inside a character, and nothing else is", () => {
  for (const bytes of [utf8(TEXT), utf8(`\ufeff${TEXT}`), utf16(`\ufeff${TEXT}`), swapped(utf16(`\ufeff${TEXT}`))]) {
    assertEquals(decodeText(bytes, "now.md"), TEXT);
    assertEquals(decodeText(bytes.subarray(0, -1), "now.md", true), "Сначала тесты ");
    assertThrows(() => decodeText(bytes.subarray(0, -1), "now.md"));
  }
  for (const bytes of [WINDOWS_1251, utf16("plain"), utf16("два слова"), new Uint8Array([...utf8("é"), 0xe9, 0x20])]) {
    assertThrows(() => decodeText(bytes, "now.md", true));
  }
});

labTest("a file in another encoding is named with its cure wherever it is read, and never guessed at", async (lab) => {
  await lab.install("claude-code");
  const files = [".rouse/now.md", "project/memory/CURRENT_STATE.md", "notes/constitution.md"];
  for (const file of files) lab.write(file, WINDOWS_1251);
  lab.write(".rouse/context.json", JSON.stringify({ constitution_path: lab.path(files[2]) }));
  const talk = new Conversation(lab, "claude-code");
  const [start, woken] = [await talk.start(), await talk.user("waky waky")];
  assertLacks(start.context + woken.context, "Ñí", "\ufffd");
  const lineOn = (text, name) => text.split("\n").find((line) => line.includes(name) && line.includes("UTF-8")) ?? "";
  for (const name of ["now.md", "CURRENT_STATE.md"]) assertHolds(lineOn(start.toUser, name), "save it as UTF-8");
  assertHolds(lineOn(woken.context, "constitution.md"), "save it as UTF-8");

  const handoff = await lab.rouse(["handoff"], { stdin: WINDOWS_1251 });
  assertEquals(handoff.code, 1);
  assertHolds(handoff.stderr, "Save it as UTF-8");
  lab.write(".rouse/config.jsonc", new Uint8Array([...utf8("{} // "), ...WINDOWS_1251]));
  assertHolds((await lab.rouse(["rules"])).stderr, "config.jsonc is neither UTF-8", "Save it as UTF-8");
});
