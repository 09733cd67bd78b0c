import { bundle } from "./bundle.ts";
import { BINARY, BUNDLE, compile, ROUTE } from "./compile.ts";
import { verify } from "./verify.ts";

const how = ROUTE === "standard" ? "@std from JSR" : "no JSR: @std through adapters";
console.error(`Building dist/rouse by the ${ROUTE} route (${how})`);
await bundle();
await compile(BUNDLE, BINARY);
verify(BINARY);
