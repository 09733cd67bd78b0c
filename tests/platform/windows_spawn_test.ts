import { assertEquals } from "@std/assert";
import { startWithoutHandles, windowsCommandLine } from "../../src/platform/windows_spawn.ts";

const PROGRAM = "C:\\First Last\\rouse.exe";

Deno.test("a worker's arguments stay text on a Windows command line", () => {
  const written = [
    ["", '""'],
    ["a & b %PATH% ^ 规则🌅", '"a & b %PATH% ^ 规则🌅"'],
    ["C:\\code\\", '"C:\\code\\\\"'],
    ['say "hi"', '"say \\"hi\\""'],
    ['a\\" --home \\\\b', '"a\\\\\\" --home \\\\b"'],
  ];
  for (const [word, text] of written) assertEquals(windowsCommandLine([PROGRAM, word]), `"${PROGRAM}" ${text}`);
});

Deno.test("Windows is asked for a process with no window and none of the host's pipes", () => {
  const [asked, closed] = [[], []];
  const kernel = (result) => () => ({
    symbols: {
      CreateProcessW(program, line, _process, _thread, inherits, flags, _env, _folder, startup, started) {
        const texts = [program, line].map((units) => String.fromCharCode(...units));
        asked.push([...texts, inherits, flags, startup[0], startup.byteLength, started.byteLength]);
        started.set([4n, 8n, 1n]);
        return result;
      },
      CloseHandle: (handle) => closed.push(handle),
    },
    close() {},
  });
  const refused = () => {
    throw new Error("Requires ffi access");
  };
  const outcomes = [kernel(1), kernel(0), refused].map((open) => startWithoutHandles([PROGRAM, "🌅"], open));
  assertEquals([outcomes, closed], [[true, false, false], [4n, 8n]]);
  assertEquals(asked[0], [`${PROGRAM}\0`, `"${PROGRAM}" "🌅"\0`, 0, 0x0800_0000, 104, 104, 24]);
});
