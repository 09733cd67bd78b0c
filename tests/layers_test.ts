import { assert, assertEquals } from "@std/assert";
import { dirname, join } from "../src/platform/path.ts";
import { ROOT } from "./support/lab.ts";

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

Deno.test("the hook program cannot reach what only commands need", () => {
  const reached = [...reachedFrom("bin/rouse.ts")];
  assert(reached.includes("src/reflexes/rules/reflex.ts") && reached.includes("src/hosts/codex/adapter.ts"));
  const forCommands = /^src\/(edit|cli|commands|history\/search)\/|\/(setup|probe|review)\.ts$/;
  assertEquals(reached.filter((path) => forCommands.test(path)), []);
});
