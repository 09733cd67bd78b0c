import { runHook } from "../src/hook/main.ts";
import { isTerminal } from "../src/platform/stdio.ts";
import { ARGUMENTS, exit } from "../src/platform/system.ts";

// The commands are a program of their own beside this one. A computed URL keeps the bundler and Deno from following it.
const runCommands = () => import(import.meta.url.replace(/[^/]+(\.[jt]s)$/, "commands$1"));

const [name, ...args] = ARGUMENTS;
// Some hosts drop an entry's arguments, and take the help text for a refusal.
const mayBeHook = name === undefined && !isTerminal("stdin");
const asksHelp = args.includes("--help") || args.includes("-h");
if (mayBeHook || (name === "hook" && !asksHelp)) {
  // No top-level await: the hook's lazy chunks import from this one, and would wait for it for ever.
  runHook(args).catch(() => 0).then((code) => mayBeHook && code === undefined ? runCommands() : exit(code ?? 0));
} else runCommands();
