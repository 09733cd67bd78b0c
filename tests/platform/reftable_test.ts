// The tables were written by git 2.56, and the ids are what `git rev-parse HEAD` gave.
import { assertEquals } from "@std/assert";
import { readHead } from "../../src/platform/git.ts";
import { join } from "../../src/platform/path.ts";
import { fixture, labTest } from "../support/lab.ts";

function headOf(commonDir, ...below) {
  const { branch, commit } = readHead({ gitDir: join(commonDir, ...below), commonDir });
  return [branch, commit?.slice(0, 7), commit?.length];
}

// In `stacked`, HEAD has moved in a later table, and the newest table does not hold it.
Deno.test("the branch and commit of a reftable repository are read from its tables", () => {
  assertEquals(["sha1", "sha256", "stacked"].map((name) => headOf(fixture("reftable", name))), [
    ["feature/tax", "9b578d7", 40],
    ["feature/tax", "ced1d4e", 64],
    ["main", "9b578d7", 40],
  ]);
});

// The branches fill several blocks. `réel` shares half a character with `règle`, and a later table deletes `fix/3`.
Deno.test("a reftable's later blocks, deletions and worktrees are read", () => {
  const many = fixture("reftable", "many");
  assertEquals(headOf(many), ["réel", "7d5fc0d", 40]);
  assertEquals(["linked", "detached", "gone"].map((name) => headOf(many, "worktrees", name)), [
    ["fix/9", "1d675a9", 40],
    [undefined, "173bd8e", 40],
    ["fix/3", undefined, undefined],
  ]);
});

labTest("a table that is cut short or missing gives no commit", (lab) => {
  const source = fixture("reftable", "many");
  const [table] = Deno.readTextFileSync(join(source, "reftable", "tables.list")).split("\n");
  const bytes = Deno.readFileSync(join(source, "reftable", table));
  lab.write("git/HEAD", "ref: refs/heads/.invalid\n");
  lab.write("git/reftable/tables.list", "old\n");
  for (const length of [0, 26, 30, 300]) {
    lab.write("git/reftable/old", bytes.subarray(0, length));
    assertEquals(headOf(lab.path("git"))[1], undefined);
  }
  lab.write("git/reftable/old", bytes);
  assertEquals(headOf(lab.path("git"))[1], "7d5fc0d");
  lab.write("git/reftable/tables.list", "old\nmerged-away\n");
  assertEquals(headOf(lab.path("git"))[1], undefined);
});
