import { type Command, JSON_FLAG } from "../cli/command.ts";
import { requireConfig } from "../cli/context.ts";
import type { JsonObject } from "../platform/json.ts";
import { isoTime } from "../platform/time.ts";
import { confineCommand } from "../state/home.ts";
import { print, printJson, warn } from "../cli/output.ts";
import { basename } from "../platform/path.ts";
import { now, tildePath, WORKING_DIRECTORY } from "../platform/system.ts";
import { describeAge } from "../platform/text.ts";
import { UNKNOWN } from "./reentry/claim.ts";
import { tidy } from "../state/tidy.ts";
import type { Card } from "../history/cards.ts";
import { withProgress } from "../cli/progress.ts";
import { listCards } from "../history/search/catalogue.ts";
import { workspaceOf } from "../history/search/workspace.ts";
import { clipToWidth, screenWidth, widthOf } from "../platform/wrap.ts";

const NAME_WIDTH = 28;
const GOAL_WIDTH = { least: 30, piped: 160 };

export const command: Command = {
  summary: "List this project's threads across agents, newest first",
  operands: "[WORDS...]",
  details: "Every word must occur in the goal, first request, branch, agent or id, or with --all in the folder.",
  flags: { all: { about: "The threads of every folder" }, json: JSON_FLAG },
  examples: [
    ["rouse sessions", "Id, age, agent, branch and goal of each thread here"],
    ["rouse sessions --all webhook retry", "Find a thread, wherever it took place"],
  ],

  async run(input) {
    const { home, words } = input;
    const all = input.has("all");
    const workspace = await workspaceOf(home, await requireConfig(home), WORKING_DIRECTORY);
    confineCommand(home, workspace.access);

    const threads = await withProgress((onProgress) => listCards(workspace, { all, words, onProgress }));
    if (input.has("json")) printJson(threads.map(cardJson));
    else if (threads.length > 0) print(table(threads, all));
    if (threads.length > 0) return 0;
    const where = all ? "" : ` of ${tildePath(workspace.here.repository)}`;
    const finding = words.length > 0 ? `matches "${words.join(" ")}"` : "was found";
    warn(`rouse: No thread${where} ${finding}.${all ? "" : " Add --all to look in every folder."}`);
    return words.length > 0 ? 2 : 0;
  },
};

function table(threads: Card[], withFolder: boolean): string {
  const name = (text: string | undefined) => clipToWidth(text || "-", NAME_WIDTH);
  const rows = [
    { cells: ["ID", "AGE", "AGENT", ...(withFolder ? ["FOLDER"] : []), "BRANCH"], goal: "GOAL" },
    ...threads.map(({ session, shortId = session, at, host, worktree, branch, goal = UNKNOWN }) => {
      const folder = withFolder ? [name(tidy(basename(worktree)))] : [];
      return { cells: [tidy(shortId), describeAge(now() - at), host, ...folder, name(branch)], goal };
    }),
  ];
  const widths = rows[0]!.cells.map((_, at) => rows.reduce((most, row) => Math.max(most, widthOf(row.cells[at]!)), 0));
  const screen = screenWidth();
  const room = screen === undefined ? GOAL_WIDTH.piped : widths.reduce((left, width) => left - width - 2, screen);
  return rows.map(({ cells, goal }) => {
    const facts = cells.map((cell, at) => cell + " ".repeat(widths[at]! - widthOf(cell) + 2)).join("");
    if (screen === undefined || room >= GOAL_WIDTH.least) return facts + clipToWidth(goal, room);
    return `${facts.trimEnd()}\n  ${clipToWidth(goal, screen - 2)}`;
  }).join("\n");
}

export function cardJson({ session, host, transcript, at, branch, goal, worktree, turns, work }: Card): JsonObject {
  return {
    id: session,
    agent: host,
    last_active: isoTime(at) ?? null,
    branch: branch ?? null,
    goal: goal ?? null,
    folder: worktree || null,
    turns,
    work,
    transcript: transcript ?? null,
  };
}
