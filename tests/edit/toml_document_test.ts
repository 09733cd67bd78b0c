import { assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { parse } from "smol-toml";
import { TomlDocument } from "../../src/edit/toml_document.ts";

const PLACE = ["mcp_servers", "rouse"];
const ENTRY = { command: "C:\\Users\\First Last\\rouse.exe", args: ["mcp"] };

const PIECES = [
  "",
  "# [mcp_servers.rouse] in a comment",
  '[mcp_servers.other]\ncommand = "x" # why',
  '[a]\ntext = """\n[mcp_servers.rouse]\ncommand = "no" ""\n"""',
  "[b]\ntext = '''\n[mcp_servers.rouse]'''\nbig = 9007199254740993",
  '[c]\nlist = [\n  ["mcp_servers"], # ]\n  "[",\n]',
  '[[d]]\nwhen = 2026-01-01T00:00:00Z\ninline = { a = "}" }',
  '  [hooks.state."/x/hooks.json:stop:0:0"]\n  trusted_hash = "sha256:0"',
];

Deno.test("adding a table and removing it gives back the same bytes, whatever the file holds", async () => {
  const texts = fc.tuple(fc.shuffledSubarray(PIECES), fc.constantFrom("\n", "\r\n"), fc.constantFrom("", "\n", "\n\n"))
    .map(([pieces, eol, end]) => (pieces.join("\n") + end).replaceAll("\n", eol));
  await fc.assert(
    fc.property(texts, (text) => {
      const document = new TomlDocument("config.toml", text);
      document.set(PLACE, ENTRY);
      assertEquals(document.text.slice(0, text.length), text);
      document.set([...PLACE, "args"], ["mcp", "--home", "/h"]);
      assertEquals(document.get([...PLACE, "args"]), ["mcp", "--home", "/h"]);
      document.remove(PLACE);
      assertEquals(document.text, text);
    }),
    { seed: 7, numRuns: 300 },
  );
});

Deno.test("a table is found again after its host has respelled it and added to it", () => {
  const document = new TomlDocument(
    "config.toml",
    `[ "mcp_servers" . 'rouse' ]\nargs = [\n  "mcp",\n  "--home", "/old",\n]\nenabled = true\n\n` +
      '[mcp_servers.rouse.tools.note]\napproval_mode = "approve"\n\n# Mine.\n[mcp_servers.rouse2]\ncommand = "x"\n',
  );
  document.set([...PLACE, "args"], ["mcp"]);
  document.set([...PLACE, "command"], "/bin/rouse");
  assertEquals(Object.keys(parse(document.text).mcp_servers.rouse), ["command", "args", "enabled", "tools"]);
  assertStringIncludes(document.text, 'args = [ "mcp" ]\nenabled = true\n');
  document.remove(PLACE);
  assertEquals(document.text, '\n# Mine.\n[mcp_servers.rouse2]\ncommand = "x"\n');
});

Deno.test("a shape that cannot be spliced is refused, and so is a broken file, with its line", () => {
  const inline = new TomlDocument("config.toml", 'mcp_servers = { other = { command = "x" } }\n');
  assertThrows(() => inline.set(PLACE, ENTRY), SyntaxError, "a [header] of its own");
  assertEquals(inline.text, 'mcp_servers = { other = { command = "x" } }\n');
  assertThrows(() => new TomlDocument("config.toml", "a = 1\nb = \n"), SyntaxError, "config.toml:2:");
});
