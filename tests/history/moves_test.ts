import { assertEquals } from "@std/assert";
import { assertHolds, assertLacks } from "../support/assertions.ts";
import { Conversation } from "../support/conversation.ts";
import { labTest } from "../support/lab.ts";
import { output } from "../support/threads.ts";
import { IMPORTER, workOn } from "../support/work.ts";

const KEPT = [`Goal: ${IMPORTER.goal}`, `Files edited: ${IMPORTER.file}`, "500 rows", "Use pnpm", "Run it on staging"];

async function leaveWork(lab, cwd) {
  await workOn(lab, IMPORTER, { cwd, host: "codex" });
  await output(lab, ["note", "decision", "Batches hold 500 rows"], { cwd });
  await output(lab, ["note", "constraint", "Use pnpm", "--always"], { cwd });
  await output(lab, ["handoff", "Run it on staging"], { cwd });
}

const start = (lab, cwd) => new Conversation(lab, "codex", lab.path(cwd)).start();

labTest("below a parent folder a renamed repository keeps its work, and a second clone takes none", async (lab) => {
  const old = lab.repository("code/shop");
  await lab.install("codex", "--project", lab.path("code"));
  await leaveWork(lab, old);
  lab.git(lab.path("code"), "clone", "-q", "shop", "copy");
  Deno.renameSync(old, lab.path("code/store"));
  assertLacks((await start(lab, "code/copy")).context, ...KEPT);
  Deno.renameSync(lab.path("code/store"), lab.path("code/stall"));
  assertHolds((await lab.rouse(["status"])).stdout, "~/code/stall", IMPORTER.goal);
  Deno.renameSync(lab.path("code/stall"), lab.path("code/store"));
  const { context, toUser } = await start(lab, "code/store");
  assertHolds(context, ...KEPT);
  assertHolds(toUser, "~/code/stall has moved to ~/code/store");
  assertLacks((await lab.rouse(["doctor", "--verbose"], { cwd: lab.path("code/store") })).stdout, "no rules file");
  await output(lab, ["forget", "--project", "store"]);
  assertLacks(lab.stored(), "importer", "pnpm", "staging");
  assertEquals(lab.errors(), "");
});

labTest("install in a fresh clone takes over the entry and the work of a repository that is gone", async (lab) => {
  await lab.install("codex");
  await leaveWork(lab, lab.project);
  const cwd = lab.path("elsewhere");
  lab.git(lab.home, "clone", "-q", lab.project, cwd);
  assertHolds((await lab.rouse(["doctor"], { cwd })).stdout, "~/elsewhere is not registered");
  lab.remove(lab.project);
  assertHolds(await output(lab, ["install"], { cwd }), "has moved to ~/elsewhere");
  assertEquals(Object.entries(lab.json(".rouse/config.jsonc").projects).map(([name, { root }]) => [name, root]), [
    ["project", "~/elsewhere"],
  ]);
  assertHolds((await start(lab, cwd)).context, ...KEPT);
  assertLacks(await output(lab, ["install"], { cwd }), "State stays", "has moved");
});

labTest("a bare repository's worktrees belong together, and a removed one hands on its handoffs", async (lab) => {
  lab.git(lab.home, "clone", "-q", "--bare", lab.project, "shop.git");
  const [one, two] = [lab.path("one"), lab.path("two")];
  for (const folder of [one, two]) lab.git(lab.path("shop.git"), "worktree", "add", "-q", folder);
  await output(lab, ["install", "codex"], { cwd: one });
  await output(lab, ["note", "constraint", "Use pnpm", "--always"], { cwd: two });
  await output(lab, ["handoff", "Run it on staging"], { cwd: two });
  assertLacks((await start(lab, one)).context, "staging");
  lab.git(one, "worktree", "remove", two);
  assertHolds((await start(lab, one)).context, "Use pnpm", `removed worktree ${two}`, "Run it on staging");
  await output(lab, ["handoff", "--clear"], { cwd: one });
  assertLacks((await start(lab, one)).context, "staging");
});

labTest("install takes the folders of a shell pattern, and points to their parent", async (lab) => {
  const matches = [lab.write("code/README.md", ""), ...["a", "b", "c"].map((name) => lab.repository(`code/${name}`))];
  assertHolds((await lab.install("codex", "--project", ...matches)).stdout, "rouse install --project ~/code\n");
  assertEquals(Object.keys(lab.json(".rouse/config.jsonc").projects), ["a", "b", "c"]);
});
