// `rouse note list`: the notes here, and which of them a start would deliver.
import type { Input } from "../../cli/command.ts";
import { print, printJson } from "../../cli/output.ts";
import { anchorChecker } from "../../history/anchor.ts";
import { emptyBrief, latestBrief } from "../../history/briefs.ts";
import type { Note } from "../../history/notes.ts";
import { isGlobal, standingNotes } from "../../history/standing_notes.ts";
import { fittingNotes } from "../../history/standing_section.ts";
import { oneLine } from "../../platform/text.ts";
import { columns } from "../../platform/wrap.ts";
import type { Config } from "../../state/config.ts";
import { confineCommand, type Home } from "../../state/home.ts";
import type { Project } from "../../state/project.ts";
import { listRecords } from "../../state/records.ts";

interface NoteSummary {
  id: string;
  kind: Note["about"];
  text: string;
  at: number;
  anchor?: string;
  delivered: boolean;
  /** Only on a standing note. */
  scope?: "always" | "global";
  by_agent?: boolean;
}

export async function list({ home, has }: Input, config: Config, project: Project | undefined): Promise<void> {
  const standing = standingNotes(home, project);
  const fitting = config.reflexes.thread === false ? [] : fittingNotes(standing);
  const notes = standing.map((note): NoteSummary => {
    const { id, about: kind, text, at, byAgent = false } = note;
    const scope = isGlobal(note) ? "global" : "always";
    return { id, kind, text, at, delivered: fitting.includes(note), scope, by_agent: byAgent };
  });
  if (project) notes.push(...await threadNotes(home, config, project));
  if (has("json")) return printJson(notes);
  if (notes.length === 0) return print("No notes are pinned in this worktree.");
  print(columns(
    notes.map(({ id, kind, text, anchor, delivered, scope, by_agent }) => [
      id,
      delivered ? "delivered" : "not delivered",
      [kind, scope, by_agent && "by an agent"].filter(Boolean).join(", "),
      anchor ? `${text} [${anchor}]` : text,
    ]),
    "",
  ));
  if (notes.some(({ delivered }) => !delivered)) {
    print("\nThe next start here gets the standing notes that fit, and those of the latest work within thread.budget.");
  }
}

async function threadNotes(home: Home, config: Config, project: Project): Promise<NoteSummary[]> {
  const reader = config.reflexes.thread === false ? undefined : latestBrief(home, config, project);
  confineCommand(home, { read: [project.worktree] }, reader?.access ?? {});
  // The very text that a start would give, so that the budget counts too.
  const thread = reader && ((await reader.read())?.section ?? await emptyBrief(home, config, project, reader.cards));
  const lines = thread?.body.split("\n") ?? [];
  const describe = anchorChecker(project.worktree);
  return listRecords<Note>(home, project, "note").map(({ id, about: kind, text, at, anchor: place }) => {
    const anchor = place && describe(place);
    const line = `- ${oneLine(`${kind}: ${text}${anchor ? ` [${anchor}]` : ""}`)}`;
    const delivered = lines.some((each) => each.replace(/ \(\+\d+ more: .*\)$/, "") === line);
    return { id, kind, text, at, anchor, delivered };
  });
}
