import { assert, assertEquals, assertThrows } from "@std/assert";
import { parse } from "yaml";
import { YamlDocument } from "../../src/edit/yaml_document.ts";

const ENTRY = { command: "'/opt/My Tools/rouse' hook # yes: on", timeout: 15 };
const LIST = ["hooks", "pre_llm_call"];

const EDITABLE = {
  "an empty file": "",
  "a blank line": "\n",
  "only comments": "# Settings\n# model: x\n",
  "a document marker": "---\n",
  "no last line end": "model: x",
  "other keys": "# Top\nmodel: 'x'   # mine\n\nagent:\n    turns: 0x10\n    # turns: 3\n\n# Last\n",
  "a block scalar at the end": "prompt: |\n  hooks:\n    - not really\n",
  "a block scalar that keeps its blank lines": "prompt: |+\n  text\n\n\n",
  "an empty value at the end": "model: x\nagent:\n",
  "hooks with no value": "hooks:\nmodel: x\n",
  "hooks with only a comment": "hooks:   # later\n  # pre_llm_call: []\nmodel: x\n",
  "hooks: {}": "hooks: {}  # none yet\nmodel: x\n",
  "hooks: null": "hooks: null\n",
  "a quoted key": '"hooks": ~\n',
  "an empty list": "hooks:\n  pre_llm_call: []\n  output_spill: {max_chars: 5}\n",
  "a list without indentation": "hooks:\n  pre_llm_call:\n  - command: a\n    timeout: 1\nmodel: x\n",
  "a list with comments": "hooks:\n    pre_llm_call:\n        # - one\n        -   command: a # why\n        # end\n",
  "a list of flow entries": "hooks:\n  pre_llm_call:\n    - {command: a}\n",
  "anchors elsewhere": "a: &base\n  x: 1\nb:\n  <<: *base\n",
  "an end marker": "model: x\n...\n",
};

for (const [shape, lf] of Object.entries(EDITABLE)) {
  Deno.test(`YAML with ${shape} gains an entry, and gives back its bytes on removal`, () => {
    for (const text of [lf, lf.replaceAll("\n", "\r\n")]) {
      const document = new YamlDocument("config.yaml", text);
      document.append(LIST, ENTRY);
      const before = parse(text) ?? {};
      const list = [...before.hooks?.pre_llm_call ?? [], ENTRY];
      assertEquals(parse(document.text), { ...before, hooks: { ...before.hooks, pre_llm_call: list } });
      for (const comment of text.match(/#[^\r\n]*/g) ?? []) assert(document.text.includes(comment));
      if (text.includes("\r")) assert(!/[^\r]\n/.test(document.text));

      const later = new YamlDocument("config.yaml", document.text, document.emptied);
      later.set([...LIST, list.length - 1], { command: "moved" });
      assertEquals(parse(later.text).hooks.pre_llm_call.at(-1), { command: "moved" });
      later.remove([...LIST, list.length - 1]);
      assertEquals(later.text, text);
    }
  });
}

const REFUSED = {
  "hooks: {pre_llm_call: [{command: a}]}\n": 'config.yaml:1:8: "hooks" is an alias or is written in brackets',
  "hooks:\n  pre_llm_call: [a]\n": "config.yaml:2:17:",
  "base: &b\n  x: []\nhooks: *b\n": 'config.yaml:3:8: "hooks" is not a plain mapping',
  "hooks: &h\n  x: []\ncopy: *h\n": "without changing other settings",
  "base: &b\n  hooks:\n    x: []\n<<: *b\n": "merge key",
  "hooks: off\n": '"hooks" is not a plain mapping',
  "hooks:\n  pre_llm_call:\n    command: a\n": '"hooks.pre_llm_call" is not a plain list',
  "{model: x}\n": "the top level is an alias or is written in brackets",
  "- a\n": "the top level must be a mapping",
  "a: 1\n---\nb: 2\n": "several documents",
  "hooks: 1\nhooks: 2\n": "config.yaml:2:1: Map keys must be unique",
  "a:\n\tb: 1\n": "config.yaml:2:1:",
  "a: *nowhere\n": "config.yaml:1:1:",
};

Deno.test("YAML that cannot be edited safely is refused, with its place", () => {
  for (const [text, message] of Object.entries(REFUSED)) {
    assertThrows(() => new YamlDocument("config.yaml", text).append(LIST, ENTRY), SyntaxError, message);
  }
});

Deno.test("a YAML value that is already there, in any key order, is left as written", () => {
  const text = 'servers:\n  rouse: {args: ["mcp"], command: /bin/rouse}\n';
  const document = new YamlDocument("config.yaml", text);
  document.set(["servers", "rouse"], { command: "/bin/rouse", args: ["mcp"] });
  assertEquals(document.text, text);
});

Deno.test("removing our YAML key keeps what the user has since put beside it", () => {
  const document = new YamlDocument("config.yaml", "servers:\n  rouse:\n    args: [mcp]\n  # Mine\n  other: 1\nz: 2\n");
  document.remove(["servers", "rouse"]);
  assertEquals(document.text, "servers:\n  # Mine\n  other: 1\nz: 2\n");
});
