import { assertEquals, assertThrows } from "@std/assert";
import { parseInput } from "../../src/cli/parse.ts";
import { nearest } from "../../src/platform/suggest.ts";

const COMMAND = { operands: "TEXT", flags: { json: {}, at: { value: "FILE" }, only: { value: "X", repeats: true } } };
const parse = (...args) => parseInput("note", COMMAND, args);

Deno.test("words stay as typed, whatever they look like", () => {
  const words = ["true", "007", "1e3", "- a list", "-5", "--- a rule", "-", ""];
  const input = parse("--json", ...words, "--at", "010", "--only=a=b", "--only", "- c", "--", "--json", "-x", "--");
  assertEquals(input.words, [...words, "--json", "-x", "--"]);
  assertEquals([input.flags, input.value("at"), input.values("only")], [["json", "at", "only"], "010", ["a=b", "- c"]]);
});

Deno.test("an unknown flag or a missing value is refused", () => {
  for (
    const args of [["--jsno"], ["-j"], ["--no-json"], ["--constructor"], ["--at"], ["--at", "--json"], ["--only="]]
  ) {
    assertThrows(() => parse(...args), Error, args[0].replace("=", ""));
  }
});

Deno.test("a slip is matched with its word, and another word is not", () => {
  const typed = ["dney", "Deny", "alow", "prot", "off!!!", "task force"];
  assertEquals(typed.map((word) => nearest(word, ["deny", "allow", "protectedBranches", "off"])), [
    ...["deny", "deny", "allow", "protectedBranches"],
    ...[undefined, undefined],
  ]);
});
