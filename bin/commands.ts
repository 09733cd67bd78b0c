// Everything but `rouse hook`. It is bundled apart, so that its size costs a hook nothing.
import { runCommand } from "../src/commands/main.ts";
import { useUnpacker } from "../src/platform/packed.ts";
import { ARGUMENTS, exit } from "../src/platform/system.ts";
import { unpackZstd } from "../src/platform/zstd.ts";

useUnpacker(unpackZstd);
runCommand(ARGUMENTS).then(exit);
