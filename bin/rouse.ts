import { ARGUMENTS, exit } from "../src/platform/system.ts";

const [name, ...args] = ARGUMENTS;
if (name === "hook" && !args.includes("--help") && !args.includes("-h")) {
  await (await import("../src/hook/main.ts")).runHook(args);
  exit(0);
}
exit(await (await import("../src/cli/main.ts")).runCommand(ARGUMENTS));
