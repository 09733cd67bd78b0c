// Prints the restricted route's import map, for dist/: that of deno.json, with @std sent to the adapters here.
const ADAPTERS = {
  "@std/assert": "assert.ts",
  "@std/cli/parse-args": "parse_args.ts",
  "@std/fs/copy": "copy.ts",
  "@std/jsonc": "jsonc.ts",
  "@std/path/posix": "path.ts",
  "@std/path/windows": "path.ts",
  "build-route": "build_route.ts",
};

const declared: Record<string, string> =
  JSON.parse(Deno.readTextFileSync(new URL("../../deno.json", import.meta.url))).imports;
const imports: Record<string, string> = { minimist: "npm:minimist@1.2.8", pathe: "npm:pathe@2.0.3" };
for (const [name, target] of Object.entries(declared)) {
  if (!target.startsWith("npm:")) continue;
  imports[name] = target;
  imports[`${name}/`] = `npm:/${target.slice("npm:".length)}/`;
}
for (const [name, file] of Object.entries(ADAPTERS)) imports[name] = `../scripts/std-adapters/${file}`;
console.log(JSON.stringify({ imports }, null, 2));
