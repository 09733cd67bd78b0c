import { BUILD_ROUTE } from "build-route";
import { messageOf } from "../platform/text.ts";
import { COMMANDS, loadCommands } from "./table.ts";
import { RUNTIME } from "../platform/system.ts";
import { VERSION } from "../platform/version.ts";
import { UsageError } from "../platform/errors.ts";
import { print, warn } from "../cli/output.ts";
import { parseInput } from "../cli/parse.ts";
import { didYouMean } from "../platform/suggest.ts";
import { withTeamProjects } from "../hosts/team.ts";
import { isTerminal } from "../platform/stdio.ts";
import { loadConfig } from "../state/config.ts";
import { homeOrNowhere } from "../state/home.ts";

/** Returns the exit code. */
export async function runCommand(args: string[]): Promise<number> {
  try {
    return await dispatch(args) ?? 0;
  } catch (error) {
    warn(`rouse: ${messageOf(error)}`);
    return error instanceof UsageError ? 2 : 1;
  }
}

async function dispatch([name, ...args]: string[]): Promise<number | void> {
  if (name === "help" && args[0]) return dispatch([args[0], "--help"]);
  if (name === undefined && isTerminal("stdout") && await hasProjects()) return dispatch(["status"]);
  if (name === undefined || ["help", "--help", "-h"].includes(name)) {
    return print(await (await import("./help.ts")).overview());
  }
  if (["version", "--version", "-V"].includes(name)) {
    return print(`rouse ${VERSION} (${RUNTIME}, ${BUILD_ROUTE} route)`);
  }
  if (!Object.hasOwn(COMMANDS, name)) {
    const known = [...(await loadCommands()).map(([listed]) => listed), "--help", "--version"];
    throw new UsageError(`There is no command "${name}".${didYouMean(name, known) || " See rouse --help."}`);
  }
  const { command } = await COMMANDS[name]!();
  const flags = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  if (flags.includes("--help") || flags.includes("-h")) {
    return print((await import("./help.ts")).helpFor(name, command));
  }
  return command.run(parseInput(name, command, args, loadCommands));
}

async function hasProjects(): Promise<boolean> {
  const home = homeOrNowhere();
  return Object.keys(withTeamProjects((await loadConfig(home)).config, home).projects).length > 0;
}
