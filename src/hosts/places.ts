// Where a host keeps its MCP servers, always-on rules and skills. commands/install/extras.ts does the rest.
import type { Changes } from "../edit/changes.ts";
import type { JsonObject } from "../platform/json.ts";
import { exists } from "../platform/files.ts";
import { join } from "../platform/path.ts";
import { inUserHome } from "../platform/system.ts";

export interface Places {
  /** Hooks cannot do the job here, so the server and the directive are installed unasked. */
  needsDirective?: boolean;
  /** Present where a hook can be a call to a running MCP server. */
  resident?: {
    /** What the entry cannot ask for, from the call's `_meta`. */
    missingFields?(payload: JsonObject, meta: JsonObject): JsonObject;
  };
  servers: ServerList;
  directive(worktree: string): DirectivePlace;
  skills: SkillPlace;
}

export interface ServerList {
  files(): string[];
  /** The key that holds the servers by name. */
  key: string[];
  /** What an entry needs beside `command` and `args`. */
  fields?: JsonObject;
  /** Set when `command` holds the arguments too. */
  hasCommandList?: boolean;
  edit(changes: Changes, path: string, edit: (document: EditableConfig) => void): void;
}

/** A config file in any format, edited without disturbing the rest of it. */
export interface EditableConfig {
  get(path: string[]): unknown;
  set(path: string[], value: unknown): void;
  remove(path: string[]): void;
}

export interface DirectivePlace {
  path: string;
  /** Set for a rule file of Rouse's own. Without it, a marked block goes into a file that is the user's. */
  frontMatter?: string[];
  /** Opens the block while it is alone in its file, for a host that this new file would make pass over another. */
  preamble?: string;
}

export interface SkillPlace {
  folder(): string;
  /** Other files in which the user may have defined this name. */
  namesakes?(name: string): string[];
}

/** The first of these files that the folder has, else `fallback`: a new one could hide the others from the host. */
export function firstPresent(folder: string, names: string[], fallback: string): string {
  return join(folder, names.find((name) => exists(join(folder, name))) ?? fallback);
}

/** A skill of this name in the folder that several hosts read. */
export function sharedSkill(name: string): string {
  return inUserHome(".agents", "skills", name, "SKILL.md");
}
