import type { Command } from "../cli/command.ts";

/** In the order of the help. */
export const COMMANDS: Record<string, () => Promise<{ command: Command }>> = {
  install: () => import("./install/command.ts"),
  uninstall: () => import("./uninstall.ts"),
  init: () => import("./init.ts"),
  demo: () => import("./demo.ts"),
  doctor: () => import("./doctor/command.ts"),
  rules: () => import("./rules.ts"),
  wake: () => import("./wake.ts"),
  note: () => import("./note.ts"),
  handoff: () => import("./handoff.ts"),
  forget: () => import("./forget.ts"),
  unblock: () => import("./unblock.ts"),
  reentry: () => import("./reentry/command.ts"),
  sessions: () => import("./sessions.ts"),
  search: () => import("./search/search.ts"),
  read: () => import("./search/read.ts"),
  why: () => import("./search/why.ts"),
  index: () => import("./search/index.ts"),
  resolve: () => import("./resolve.ts"),
  dormancy: () => import("./dormancy.ts"),
  guard: () => import("./guard.ts"),
  drift: () => import("./drift.ts"),
  update: () => import("./update.ts"),
  mcp: () => import("./mcp/command.ts"),
  completions: () => import("./completions.ts"),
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
