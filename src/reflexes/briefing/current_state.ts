// A hand-kept memory/CURRENT_STATE.md, as memory-continuity defines it. Rouse reads it and never writes to it.
import { exists, realPath } from "../../platform/files.ts";
import { isWithin, join } from "../../platform/path.ts";
import { now } from "../../platform/system.ts";
import type { Home } from "../../state/home.ts";
import type { Project } from "../../state/project.ts";
import { type Document, readDocument } from "../../platform/document.ts";

interface CurrentState extends Document {
  /** Every line under each `##` heading, by the heading in lower case, as in `fields.get("next action")`. */
  fields: Map<string, string>;
}

const READ_LIMIT = 256 << 10;
const NO_OBJECTIVE = /^(?:none|n\/?a|idle|\[[^\]]*\])?\.?$/i;

export function currentStateFile(worktree: string): string {
  return join(worktree, "memory", "CURRENT_STATE.md");
}

/** Needs read access to the worktree. Undefined when the file is missing or says that nothing is under way. */
export function readCurrentState(worktree: string): CurrentState | undefined {
  const path = currentStateFile(worktree);
  if (!exists(path)) return undefined;
  // A cloned repository must not be able to put the user's other files before the model.
  if (!isWithin(worktree, realPath(path) ?? path)) throw new Error("it leads outside the project");
  const document = readDocument(path, READ_LIMIT);
  if (!document) return undefined;
  const text = withoutTemplateNotes(document.text);
  const fields = fieldsOf(text);
  return text && !NO_OBJECTIVE.test(fields.get("objective") ?? text) ? { ...document, text, fields } : undefined;
}

/** Copies the file to Rouse's archive, unless the newest copy there says the same. */
export async function archiveCurrentState(home: Home, project: Project, conversation: string): Promise<void> {
  const { worktree, repository } = project;
  const state = readCurrentState(worktree);
  if (!state) return;
  const { archive, listArchived } = await import("../../state/archive.ts");
  const text = (await import("../../state/redact.ts")).redact(state.text);
  if (listArchived(home, "current-state", project).at(-1)?.text === text) return;
  archive(home, "current-state", { at: now(), text, worktree, repository, conversation });
}

function withoutTemplateNotes(text: string): string {
  const start = text.lastIndexOf("\n## ");
  if (start < 0 || !/^\n## Template notes *(?:\n|$)/i.test(text.slice(start))) return text.trim();
  return text.slice(0, start).trim().replace(/\n---$/, "").trim();
}

function fieldsOf(text: string): Map<string, string> {
  return new Map(
    text.split(/^## /m).slice(1).map((section) => {
      const [heading = "", ...lines] = section.split("\n");
      return [heading.trim().toLowerCase(), lines.join("\n").trim()];
    }),
  );
}
