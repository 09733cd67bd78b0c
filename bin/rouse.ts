import { runHook } from "../src/hook/main.ts";
import { ARGUMENTS, exit } from "../src/platform/system.ts";

const [name, ...args] = ARGUMENTS;
// No top-level await: the hook's lazy chunks import from this one, and would wait for it for ever.
if (name === "hook" && !args.includes("--help") && !args.includes("-h")) runHook(args).finally(() => exit(0));
// The commands are a program of their own beside this one. A computed URL keeps the bundler and Deno from following it.
else import(import.meta.url.replace(/[^/]+(\.[jt]s)$/, "commands$1"));
