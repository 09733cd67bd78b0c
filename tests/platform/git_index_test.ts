import { assertEquals } from "@std/assert";
import { findCheckout } from "../../src/platform/git.ts";
import { trackedFiles } from "../../src/platform/git_index.ts";
import { labTest } from "../support/lab.ts";

labTest("the index is read as git reads it, in each version and with either hash", (lab) => {
  const names = ["A", "AGENTS.md", "AGENTS.md.bak", `${"deep/".repeat(40)}x`, "e", "später/ü.md", "sparse"];
  for (const hash of ["sha1", "sha256"]) {
    for (const name of names) lab.write(`${hash}/${name}`, name);
    const git = (...args) => lab.git(lab.path(hash), ...args);
    const tracked = () => trackedFiles(findCheckout(lab.path(hash)));
    git("init", "--quiet", `--object-format=${hash}`);
    assertEquals(tracked(), undefined);
    git("add", ".");
    assertEquals(tracked().toSorted(), names.toSorted());
    git("update-index", "--skip-worktree", "sparse");
    for (const version of ["3", "4"]) {
      git("update-index", "--index-version", version);
      assertEquals(tracked(), names.slice(0, -1));
    }
  }
});
