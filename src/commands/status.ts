import { type Command, JSON_FLAG } from "../cli/command.ts";
import { requireConfig } from "../cli/context.ts";
import { print, printJson, warn } from "../cli/output.ts";
import { RECENT_DAYS, statusReader, type WorktreeStatus } from "../history/status.ts";
import { hostTitle } from "../hosts/table.ts";
import type { JsonObject } from "../platform/json.ts";
import { now, tildePath } from "../platform/system.ts";
import { describeAge, oneLine, plural } from "../platform/text.ts";
import { isoTime } from "../platform/time.ts";
import { clipToWidth, columns, screenWidth } from "../platform/wrap.ts";
import { confineCommand } from "../state/home.ts";
import { renamedProjects } from "../history/moved_repository.ts";
import { recogniseRepository } from "../history/recognise.ts";
import { isTerminal } from "../platform/stdio.ts";

const PIPED_WIDTH = 120;
const NAME_WIDTH = 28;

export const command: Command = {
  summary: "Say what is waiting where, across all projects",
  details:
    `One entry for each worktree with work in the last ${RECENT_DAYS} days or a handoff, the most urgent first:\n` +
    "failing (a check still fails), waiting (the agent asked you something), open, done.",
  flags: { json: JSON_FLAG },
  examples: [
    ["rouse status", "From any folder. At a terminal, rouse alone does the same"],
    ["rouse status --json", 'As {"worktrees": [{"path", "state", ...}]}'],
  ],
  async run({ home, has }) {
    const config = await requireConfig(home);
    for (const project of renamedProjects(home, config)) {
      const notice = await recogniseRepository(home, project).catch(() => undefined);
      if (notice) warn(notice);
    }
    const reader = statusReader(home, config);
    confineCommand(home, reader.access);
    const rows = await reader.read();
    if (has("json")) return printJson({ worktrees: rows.map(statusJson) });
    if (rows.length > 0) return print(table(rows));
    print(
      Object.keys(config.projects).length > 0
        ? `No work in the last ${RECENT_DAYS} days. Start your agent in a project, or see rouse --help.`
        : "No project is registered. Run rouse install in a repository.",
    );
  },
};

export function statusJson({ project, name, branch, card, state, at, next, handoffs }: WorktreeStatus): JsonObject {
  return {
    path: project.folder ?? project.worktree,
    state,
    project: name,
    branch: branch ?? null,
    agent: card?.host ?? null,
    session: card?.session ?? null,
    last_active: isoTime(at) ?? null,
    goal: card?.goal ?? null,
    next: next ?? null,
    handoffs: handoffs.map(({ id, at, text }) => ({ id, at: isoTime(at) ?? null, text })),
  };
}

function table(rows: WorktreeStatus[]): string {
  const short = (text: string) => clipToWidth(oneLine(text), NAME_WIDTH);
  const heads = columns(
    rows.map(({ state, name, branch, card, at, project }) => [
      state.padEnd("waiting".length),
      short(name),
      short(branch ?? "-"),
      card ? hostTitle(card.host) : "-",
      describeAge(now() - at),
      oneLine(tildePath(project.folder ?? project.worktree)),
    ]),
    "",
  ).split("\n");
  const width = screenWidth() ?? (isTerminal("stdout") ? PIPED_WIDTH : undefined);
  return rows.flatMap(({ card, state, next, handoffs }, index) => {
    const details = [
      card?.goal,
      next && `${state === "waiting" ? "Asks" : "Next"}: ${next}`,
      handoffs[0] && `${plural(handoffs.length, "handoff")}: ${handoffs.at(-1)!.text}`,
    ];
    const texts = details.flatMap((text) => text ? oneLine(text) : []);
    // In a pipe each worktree is one line, for grep.
    return width === undefined
      ? [heads[index], ...texts.map((text) => clipToWidth(text, PIPED_WIDTH))].join("  | ")
      : [heads[index]!, ...texts.map((text) => clipToWidth(`         ${text}`, width))];
  }).join("\n");
}
