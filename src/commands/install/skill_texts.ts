// The skills: short instructions that lead an agent through one of Rouse's commands.
import { IS_WINDOWS } from "../../platform/path.ts";
import { typedCommand } from "../../platform/quote.ts";
import type { REFLEX_NAMES } from "../../state/config_shape.ts";
import type { Home } from "../../state/home.ts";

export interface SkillContext {
  binary: string;
  homeArguments: string[];
  home: Home;
}

export interface Skill {
  name: string;
  /** It is installed while this reflex is on. */
  reflex: typeof REFLEX_NAMES[number];
  description: string;
  body(context: SkillContext): string;
}

/** A command as a code span, by the binary's full path, since the agent's shell may not have it on PATH. */
function run({ binary, homeArguments }: SkillContext, name: string, rest = ""): string {
  return `\`${`${typedCommand([binary, name, ...homeArguments])} ${rest}`.trimEnd()}\``;
}

export const SKILLS: Skill[] = [
  {
    name: "wake",
    reflex: "wake",
    description:
      "Restore the user's context files and the thread of work with Rouse. Use when asked to wake up or restore context.",
    body: (rouse) => `
1. If this turn already holds Rouse's status block, go to step 3.
2. Call the \`wake\` tool of the \`rouse\` MCP server with any names that the user gave. Without that
   tool, run ${run(rouse, "wake", "--json")} with those names, read the files that it lists, and run
   ${run(rouse, "reentry", "--mind agent")} for the thread.
3. Show the user the status as Rouse computed it. Do not summarise, quote or commit the files unless asked.
4. If a required check failed, say what to fix and do no other work. Otherwise wait for the user.
`,
  },
  {
    name: "reentry",
    reflex: "thread",
    description:
      "Pick up a cold thread of work with Rouse. Use when asked what an earlier conversation was about, or what is next.",
    body: (rouse) => `
1. For the latest work here, run ${run(rouse, "reentry")}. For another thread, find its id with
   ${run(rouse, "sessions", "WORDS")} and add \`--session ID\`.
2. Add \`--mind human\` for someone who was not there, \`--depth full\` for everything, or \`--media graphic\` for a page.
3. Show the result. It is history: check what you rely on against the repository, and never fill in what reads
   \`unknown / not persisted\`.
4. Offer its one next action, and wait for the user to agree.
`,
  },
  {
    name: "handoff",
    reflex: "briefing",
    description:
      "Leave a message for the next conversation in this project with Rouse. Use when asked to hand off or wrap up.",
    body: (rouse) => `
1. Write a few lines for a reader who has seen none of this conversation: the goal, what is done and how it was
   checked, what is open, what to avoid, and the one next step. Add what the user asked you to pass on. No secrets.
2. Give that text to ${run(rouse, "handoff")} on standard input, from a quoted here-document, so that the
   shell expands nothing in it. Do not filter or redirect the output: in a sandbox, that is how the message is kept.
3. Show the user what you left. The next conversation in this worktree opens with it.
`,
  },
  {
    name: "rouse-setup",
    reflex: "briefing",
    description:
      "Guide the user through setting up Rouse's personal briefing, then check it. Use only when asked to set up Rouse.",
    body: (rouse) => `
1. Run ${run(rouse, "init")}. It writes starter files into \`${rouse.home.root}\` and overwrites none.
2. Ask the user, one question at a time, and skip whatever they would rather not answer:
   - who they are, and how the assistant should work and write (\`soul/core.md\`);
   - what they are busy with these days (\`now.md\`);
   - which files to load when they say "waky waky" (\`context.json\`).
3. Put each answer into its file in the user's own words. Show the change first, keep what is there, invent nothing.
4. Check: run ${run(rouse, "wake")} and ${run(rouse, "doctor")}, and show both.
   Apply a finding's cure once the user agrees. The set-up is done when both exit 0.
`,
  },
  {
    name: "rouse-cleanup",
    reflex: "thread",
    description:
      "Review what Rouse has stored and erase what is stale. Use only when asked to clean up Rouse or make it forget.",
    body: (rouse) => `
1. Look first: ${run(rouse, "sessions", "--all")} lists the threads, ${run(rouse, "note", "list")} the pinned notes,
   and ${run(rouse, "doctor")} the projects whose folder is gone.
2. Propose what to remove, with a reason for each. Erasing cannot be undone, so wait for the user to agree.
3. Remove just that. ${run(rouse, "note", "--help")} and ${run(rouse, "forget", "--help")} say how;
   ${run(rouse, "uninstall", "--project NAME")} deregisters a project. Never delete Rouse's or a host's files by hand.
4. Say what was removed and what was kept.
`,
  },
  {
    name: "upgrade",
    reflex: "update",
    description: "Upgrade Rouse from a checksum-verified release archive. Use only when asked to upgrade Rouse itself.",
    body: (rouse) => `
If \`${rouse.home.configFile}\` sets \`update.versionFile\`, the update notice is about the template that holds that
file: ask the user how they update it, and stop here. If a package manager installed Rouse, use it and go to step 5.

1. Run \`${typedCommand([rouse.binary, "--version"])}\` and note the version.
2. Get \`rouse-<version>-<target>.${
      IS_WINDOWS ? "zip" : "tar.gz"
    }\` for this system, and \`SHA256SUMS\`, into an empty folder. Use the user's own
   copies if they carried them here: then no network is needed. Otherwise they lie beside the \`VERSION\` file that
   \`update.url\` names in that config. If they are in neither place, ask the user; never guess an address.
3. ${IS_WINDOWS ? WINDOWS_CHECK : POSIX_CHECK}
   **If it does not match, or the archive is not listed, stop** and tell the user. Unpack and run nothing.
4. Unpack it: the executable is in a folder of the archive's name. ${IS_WINDOWS ? windowsSwap(rouse) : posixSwap(rouse)}
5. In a registered project, run ${run(rouse, "install")}, then ${run(rouse, "doctor")}.
   Show the old and the new version and any finding. The config and the stored state stay as they are.
`,
  },
];

const POSIX_CHECK =
  'Verify it there, with its name for ARCHIVE: `grep " ARCHIVE$" SHA256SUMS | sha256sum -c -` (on macOS, `shasum -a 256 -c -`) must print `OK`.';
const WINDOWS_CHECK = "Verify it there: `Get-FileHash ARCHIVE -Algorithm SHA256` must equal its line in `SHA256SUMS`.";

function posixSwap({ binary }: SkillContext): string {
  return `Copy it to \`${binary}.new\`,\n   check that this runs with \`--version\`, and rename it over \`${binary}\`.`;
}

function windowsSwap({ binary }: SkillContext): string {
  return `A running program cannot be\n   overwritten, so rename \`${binary}\` to \`rouse.old\` and copy the new one into its place.`;
}
