import { bundle } from "./bundle.ts";
import { BINARY, BUNDLE, compile, ROUTE, runOrThrow } from "./compile.ts";

const how = ROUTE === "standard" ? "@std from JSR" : "no JSR: @std through adapters";
console.error(`Building dist/rouse by the ${ROUTE} route (${how})`);
await bundle();
compile(BUNDLE, BINARY);

// With a base that does not fit, `deno compile` succeeds and yields a plain Deno.
if (!runOrThrow(BINARY, ["--version"]).startsWith("rouse ")) {
  Deno.removeSync(BINARY);
  throw new Error(`The result is not Rouse. Unset DENORT_BIN, or point it at the denort of Deno ${Deno.version.deno}.`);
}
