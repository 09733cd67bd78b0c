import { assert, assertEquals } from "@std/assert";
import { dirname, join } from "../src/platform/path.ts";
import { REFLEXES } from "../src/reflexes/table.ts";
import { ROOT } from "./support/lab.ts";

const FOLDERS = ["platform", "state", "core", "edit", "hosts", "history", "reflexes", "hook", "cli", "commands"];
const SIBLINGS = { reflexes: REFLEXES.map(({ name }) => name), commands: ["reentry", "install", "mcp", "doctor"] };
const MAY_IMPORT_A_HOST = ["src/hosts/table.ts", "src/hosts/setups.ts", "src/commands/demo/sandbox.ts"];

/** Static, type-only and dynamic imports, and re-exports. */
const IMPORT = /^(?:import|export)\s+(?:[\w\s,*{}]+\sfrom\s+)?"(\.[^"]+)"|\bimport\(\s*"(\.[^"]+)"/gm;

function filesBelow(folder) {
  return [...Deno.readDirSync(join(ROOT, folder))].flatMap(({ name, isDirectory }) =>
    isDirectory ? filesBelow(`${folder}/${name}`) : [`${folder}/${name}`]
  );
}

const imports = new Map([...filesBelow("src"), ...filesBelow("bin")].map((path) => [
  path,
  Array.from(
    Deno.readTextFileSync(join(ROOT, path)).matchAll(IMPORT),
    ([, fixed, lazy]) => join(dirname(path), fixed ?? lazy).replaceAll("\\", "/"),
  ),
]));

function reachedFrom(start) {
  const reached = new Set(imports.get(start));
  for (const path of reached) for (const next of imports.get(path) ?? []) reached.add(next);
  return reached;
}

function isAllowed(from, to) {
  const [[, folder, sub], [, toFolder, toSub, toFile]] = [from.split("/"), to.split("/")];
  const isLater = (order, own, other) => order.includes(own) && order.indexOf(other) > order.indexOf(own);
  if (isLater(FOLDERS, folder, toFolder)) return false;
  if (folder === toFolder && sub === toSub) return true;
  if (toFolder === "hosts" && toFile && toSub !== "shared") return MAY_IMPORT_A_HOST.includes(from);
  if (from.startsWith("src/history/fold/")) return !isLater(FOLDERS, "core", toFolder);
  return folder !== toFolder || !isLater(SIBLINGS[folder] ?? [], sub, toSub);
}

Deno.test("the hook program cannot reach what only commands need", () => {
  const reached = [...reachedFrom("bin/rouse.ts")];
  assert(reached.includes("src/reflexes/rules/reflex.ts") && reached.includes("src/hosts/codex/adapter.ts"));
  const forCommands = /^src\/(edit|cli|commands|history\/search)\/|\/(setup|probe|review)\.ts$/;
  assertEquals(reached.filter((path) => forCommands.test(path)), []);
});

Deno.test("a file imports only from its own folder and those before it", () => {
  assertEquals([...Deno.readDirSync(join(ROOT, "src"))].map(({ name }) => name).sort(), FOLDERS.toSorted());
  const pairs = [...imports].flatMap(([from, all]) => from.startsWith("src/") ? all.map((to) => [from, to]) : []);
  assertEquals(pairs.filter(([from, to]) => !isAllowed(from, to)), []);
});

Deno.test("no file imports itself, however indirectly", () => {
  assertEquals([...imports.keys()].filter((path) => reachedFrom(path).has(path)), []);
});
