import minimist from "minimist";

interface Options {
  boolean?: string[];
  string?: string[];
  collect?: string[];
  alias?: Record<string, string>;
  "--"?: boolean;
  unknown?: (argument: string) => boolean;
}

export function parseArgs(args: string[], options: Options = {}): Record<string, unknown> {
  const parsed = minimist(args, options);
  for (const name of options.string ?? []) {
    if (name === "_") continue;
    const values = [parsed[name] ?? []].flat();
    if (options.collect?.includes(name)) parsed[name] = values;
    else if (values.length > 1) parsed[name] = values.at(-1);
  }
  return parsed;
}
