import { runHook } from "../src/hook/main.ts";
import { isTerminal } from "../src/platform/stdio.ts";
import { ARGUMENTS, exit } from "../src/platform/system.ts";

// The commands are a program of their own beside this one. A computed URL keeps the bundler and Deno from following it.
const runCommand = () => import(import.meta.url.replace(/[^/]+(\.[jt]s)$/, "commands$1"));

const [name, ...args] = ARGUMENTS;
// Some hosts drop an entry's arguments, and take the help text for a refusal.
const mayBeHook = name === undefined && !isTerminal("stdin");
if (mayBeHook || (name === "hook" && !args.includes("--help") && !args.includes("-h"))) {
  // No top-level await: the hook's lazy chunks import from this one, and would wait for it for ever.
  runHook(args).catch(() => 0).then((code) => mayBeHook && code === undefined ? runCommand() : exit(code ?? 0));
} else runCommand();
