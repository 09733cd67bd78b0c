import { assertEquals } from "@std/assert";
import { readBranch } from "../../src/platform/git.ts";
import { fixture } from "../support/lab.ts";

// Written by git 2.56. In `stacked`, HEAD has moved in a later table, and the newest table does not hold it.
Deno.test("the branch of a reftable repository is read from its tables", () => {
  const branches = ["sha1", "sha256", "stacked"].map((name) => readBranch({ gitDir: fixture("reftable", name) }));
  assertEquals(branches, ["feature/tax", "feature/tax", "main"]);
});
