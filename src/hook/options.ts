// The flags of `rouse hook`, read by hand, because the argument parser is not worth its load time on every tool call.
export interface HookOptions {
  host?: string;
  event?: string;
  project?: string;
  home?: string;
  part?: string;
  layout?: string;
  /** Set in entries that are committed to a repository. */
  team?: boolean;
  plugin?: boolean;
}

const WITH_VALUE = ["--event", "--project", "--home", "--part", "--layout"];
export const HOOK_FLAGS = [...WITH_VALUE, "--team", "--plugin"];

export function readFlags(args: string[]): { options: HookOptions; unknown?: string } {
  const options: Record<string, string | boolean | undefined> = {};
  let unknown: string | undefined;
  for (let index = 0; index < args.length; index++) {
    const argument = args[index]!;
    const [flag = "", ...inline] = argument.split("=");
    if (!argument.startsWith("-") && !options.host) options.host = argument;
    else if (argument === "--team" || argument === "--plugin") options[argument.slice(2)] = true;
    else if (!WITH_VALUE.includes(flag)) unknown ??= flag;
    else options[flag.slice(2)] = inline.length ? inline.join("=") : args[++index];
  }
  return { options, unknown };
}
