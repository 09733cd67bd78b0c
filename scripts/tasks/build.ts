import { bundle } from "./bundle.ts";
import { BINARY, BUNDLE, compile, ROUTE } from "./compile.ts";

const how = ROUTE === "standard" ? "@std from JSR" : "no JSR: @std through adapters";
console.error(`Building dist/rouse by the ${ROUTE} route (${how})`);
await bundle();
compile(BUNDLE, BINARY);

// With a base that does not fit, `deno compile` succeeds and yields a plain Deno.
const home = Deno.makeTempDirSync({ prefix: "rouse-build-" });
const env = { HOME: home, SystemRoot: Deno.env.get("SystemRoot") ?? "" };
const { stdout } = new Deno.Command(BINARY, { args: ["--version"], clearEnv: true, env }).outputSync();
Deno.removeSync(home, { recursive: true });
if (!new TextDecoder().decode(stdout).startsWith("rouse ")) {
  Deno.removeSync(BINARY);
  throw new Error(`The result is not Rouse. Unset DENORT_BIN, or point it at the denort of Deno ${Deno.version.deno}.`);
}
