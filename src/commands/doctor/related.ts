// Other tools' hooks that would tell the model what Rouse tells it. They are read, never run.
import type { Hook } from "../../hosts/probe.ts";
import { wordsOf } from "../../hosts/shared/hook_groups.ts";
import { readUtf8 } from "../../platform/files.ts";
import { isAbsolute } from "../../platform/path.ts";
import { expandHome } from "../../platform/system.ts";
import { clip, oneLine } from "../../platform/text.ts";
import type { Config } from "../../state/config.ts";
import { redact } from "../../state/redact.ts";
import { type Finding, warning } from "../../core/finding.ts";

interface OverlapSign {
  reflex: string;
  text: string;
  inCommand: RegExp;
  /** For a script whose name tells nothing. */
  inScript?: RegExp;
}

const OVERLAPS: OverlapSign[] = [
  {
    reflex: "rules",
    text: "the rules file",
    inCommand: /agents-compact-reload|reload-agents\.mjs|\b(?:AGENTS|CLAUDE|GEMINI)\.md\b|\brouse rules\b/,
    inScript: /<project-agents-md>/,
  },
  {
    reflex: "briefing",
    text: "the soul core, now.md or the state file",
    inCommand: /lararium|\.assistant[\\/]|soul[\\/]core\.md|\bnow\.md|CURRENT_STATE\.md/i,
    inScript: /LARARIUM_ROOT|soul\W{1,5}core\.md|CURRENT_STATE\.md/,
  },
  { reflex: "wake", text: "the context tiers", inCommand: /waky|\.codialectic[\\/]context\.json|\brouse wake\b/i },
];

const SCRIPT_LIMIT = 256 << 10;

/** `hooks` are other tools' hooks, at events whose output reaches the model. */
export function relatedHooks(hooks: Hook[], config: Config): Finding[] {
  const overlaps = OVERLAPS.filter(({ reflex }) => config.reflexes[reflex] !== false);
  return hooks.flatMap(({ file, event, entry }) => {
    const words = wordsOf(entry);
    const [command, script] = [words.join(" "), words.slice(0, 4).map(scriptAt).join("\n")];
    return overlaps.filter(({ inCommand, inScript }) => inCommand.test(command) || inScript?.test(script))
      .map(({ reflex, text }) =>
        warning(
          `The ${event} hook "${clip(oneLine(redact(command)), 120)}" seems to inject ${text}, as Rouse does.`,
          `Remove it from ${file}, or set reflexes.${reflex} to false in Rouse's config.`,
        )
      );
  });
}

function scriptAt(word: string): string {
  const path = expandHome(word.replace(/^\$(?:HOME|\{HOME\})/, "~"));
  try {
    return (isAbsolute(path) && readUtf8(path, SCRIPT_LIMIT)) || "";
  } catch {
    return ""; // A program or a folder, not a script.
  }
}
