// `rouse search`, `read` and `why` once more, bundled apart: parsing all commands takes longer than a query.
import { parseInput } from "../src/cli/parse.ts";
import { exitCodeOf } from "../src/cli/run.ts";
import { command as read } from "../src/commands/search/read.ts";
import { command as search } from "../src/commands/search/search.ts";
import { command as why } from "../src/commands/search/why.ts";
import { useUnpacker } from "../src/platform/packed.ts";
import { ARGUMENTS, exit } from "../src/platform/system.ts";
import { unpackZstd } from "../src/platform/zstd.ts";

const [name = "", ...args] = ARGUMENTS;
const command = name === "read" ? read : name === "why" ? why : search;
useUnpacker(unpackZstd);
exitCodeOf(() => command.run(parseInput(name, command, args, () => Promise.resolve([])))).then(exit);
