import { assertEquals, assertMatch } from "@std/assert";
import { COMMANDS, loadCommands } from "../../src/commands/table.ts";
import { assertHolds, assertLacks } from "../support/assertions.ts";
import { labTest } from "../support/lab.ts";

labTest("every command has help with an example, and the overview lists it", async (lab) => {
  const overview = (await lab.rouse(["--help"])).stdout;
  for (const [name, { summary }] of await loadCommands()) assertHolds(overview, `  ${name} `, summary);
  await Promise.all(
    Object.keys(COMMANDS).map(async (name) => {
      const { code, stdout } = await lab.rouse([name, "--help"]);
      assertEquals(code, 0);
      assertMatch(stdout, new RegExp(`Usage: rouse ${name}[^]*Examples:\\n.*rouse ${name}`));
    }),
  );
});

labTest("--version names the runtime and the route, with an empty environment", async (lab) => {
  lab.env = {};
  assertMatch(
    (await lab.rouse(["--version"])).stdout,
    /^rouse \d+\.\d+\.\d+ \(Deno [\d.]+, (standard|restricted) route\)\n$/,
  );
});

labTest("a mistyped command, flag, value or host gets a suggestion and exit 2", async (lab) => {
  const cases = [
    [["instal"], "Did you mean install?"],
    [["install", "--dry-rnu"], "Did you mean --dry-run?"],
    [["install", "--no-resident"], "Did you mean --without resident?"],
    [["uninstall", "--no-dry-run"], "See rouse uninstall --help."],
    [["install", "claude"], "Did you mean claude-code?"],
    [["install", "codex", "--only", "rule"], "Did you mean rules?"],
    [["rules", "--format", "jsno"], "Did you mean json?"],
    [["install", "codex", "--project"], "--project needs a value"],
    [["install", "codex", "--project", "AGENTS.md"], "is not a folder"],
    [["demo", "extra"], 'takes no "extra"'],
  ];
  for (const [args, hint] of cases) {
    const { code, stdout, stderr } = await lab.rouse(args);
    assertEquals([code, stdout], [2, ""], args.join(" "));
    assertHolds(stderr, hint);
  }
  assertEquals(lab.exists(".rouse"), false);
});

labTest(
  "the demo survives a compaction and a change of agent, finds it again, and leaves the user's home alone",
  async (lab) => {
    const before = lab.files();
    const { code, stdout } = await lab.rouse(["demo"]);
    const cameBack = stdout.slice(stdout.indexOf("next request holds"));
    assertEquals(code, 0);
    assertHolds(
      cameBack,
      "Money is integer cents",
      "Goal: Add a CSV export",
      "semicolon",
      "ran out of heap",
      "npm test -- export",
      "Earlier tasks:\n   │ - User: Customers are logged out",
      "Earlier work here (Claude Code",
      "3f9c1a7e:",
    );
    assertLacks(cameBack, "morning!", "ok go on", "TS2304");
    assertEquals(lab.files(), before);
  },
);
