// Everything but `rouse hook`. It is bundled apart, so that its size costs a hook nothing.
import { runCommand } from "../src/commands/main.ts";
import { ARGUMENTS, exit } from "../src/platform/system.ts";

runCommand(ARGUMENTS).then(exit);
