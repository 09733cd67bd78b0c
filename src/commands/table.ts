import type { Command } from "../cli/command.ts";

type Commands = Record<string, () => Promise<{ command: Command }>>;

/** In the order of the help, under its headings. */
export const GROUPS: Record<string, Commands> = {
  "Every day": {
    status: () => import("./status.ts"),
    show: () => import("./show.ts"),
    search: () => import("./search/search.ts"),
    note: () => import("./note/command.ts"),
    handoff: () => import("./handoff.ts"),
    goal: () => import("./steer/goal.ts"),
    done: () => import("./steer/done.ts"),
    resume: () => import("./steer/resume.ts"),
  },
  "Earlier work": {
    sessions: () => import("./sessions.ts"),
    read: () => import("./search/read.ts"),
    why: () => import("./search/why.ts"),
    reentry: () => import("./reentry/command.ts"),
    export: () => import("./share/export.ts"),
    import: () => import("./share/import.ts"),
    forget: () => import("./forget.ts"),
    index: () => import("./search/index.ts"),
    resolve: () => import("./resolve.ts"),
    dormancy: () => import("./dormancy.ts"),
  },
  "Setting up": {
    install: () => import("./install/command.ts"),
    doctor: () => import("./doctor/command.ts"),
    demo: () => import("./demo/command.ts"),
    init: () => import("./init.ts"),
    update: () => import("./update.ts"),
    uninstall: () => import("./uninstall.ts"),
    completions: () => import("./completions.ts"),
  },
  "Rules, waking and the safety rail": {
    rules: () => import("./rules.ts"),
    wake: () => import("./wake.ts"),
    guard: () => import("./guard.ts"),
    unblock: () => import("./unblock.ts"),
    drift: () => import("./drift/command.ts"),
  },
  "For hosts": {
    mcp: () => import("./mcp/command.ts"),
    hook: () => import("./hook.ts"),
    worker: () => import("./worker.ts"),
  },
};

export const COMMANDS: Commands = Object.assign({}, ...Object.values(GROUPS));

/** Every command that the help lists. */
export async function loadCommands(): Promise<[name: string, command: Command][]> {
  const all = await Promise.all(
    Object.entries(COMMANDS).map(async ([name, load]): Promise<[string, Command]> => [name, (await load()).command]),
  );
  return all.filter(([, { hidden }]) => !hidden);
}
