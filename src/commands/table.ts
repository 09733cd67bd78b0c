import type { Command } from "../cli/command.ts";

/** In the order of the help. */
export const COMMANDS: Record<string, () => Promise<{ command: Command }>> = {
  install: () => import("./install.ts"),
  uninstall: () => import("./uninstall.ts"),
  demo: () => import("./demo.ts"),
  rules: () => import("./rules.ts"),
  unblock: () => import("./unblock.ts"),
  hook: () => import("./hook.ts"),
  worker: () => import("./worker.ts"),
};

/** Every command that the help lists. */
export async function loadCommands(): Promise<[name: string, command: Command][]> {
  const all = Object.entries(COMMANDS).map(async (
    [name, load],
  ): Promise<[string, Command]> => [name, (await load()).command]);
  return (await Promise.all(all)).filter(([, { hidden }]) => !hidden);
}
