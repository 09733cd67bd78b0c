import { runHook } from "../src/hook/main.ts";
import { isTerminal } from "../src/platform/stdio.ts";
import { ARGUMENTS, exit } from "../src/platform/system.ts";

// The commands are a program of their own beside this one. A computed URL keeps the bundler and Deno from following it.
const runCommand = () => import(import.meta.url.replace(/[^/]+(\.[jt]s)$/, "commands$1"));

const [name, ...args] = ARGUMENTS;
// No top-level await: the hook's lazy chunks import from this one, and would wait for it for ever.
if (name === "hook" && !args.includes("--help") && !args.includes("-h")) runHook(args).finally(() => exit(0));
// Some hosts drop an entry's arguments, and take the help text for a refusal.
else if (name === undefined && !isTerminal("stdin")) runHook([]).then((hadInput) => hadInput ? exit(0) : runCommand());
else runCommand();
