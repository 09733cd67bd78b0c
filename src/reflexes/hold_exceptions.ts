// What a hold lets through: whatever may cure it, git, and reading. The safety rail still judges each command.
import type { Command, Redirect } from "unbash";
import type { Event } from "../core/event.ts";
import type { Hold } from "../core/reflex.ts";
import { realPath } from "../platform/files.ts";
import { basename, dirname, join, resolve } from "../platform/path.ts";
import { expandHome } from "../platform/system.ts";

const READERS = new Set(
  `git cd pushd popd pwd ls dir tree cat head tail less more nl wc stat file du diff cmp grep egrep fgrep rg ag cut tr
  jq column od hexdump strings echo printf true false test [ which type basename dirname realpath readlink sha256sum
  shasum get-content get-childitem get-item get-location set-location select-string select-object test-path gc gci`
    .split(/\s+/),
);
/** Programs that only read, given such arguments. */
const READERS_IF: Record<string, (args: string[]) => boolean> = {
  sed: (args) => !args.some((arg) => /^-[a-zA-Z]*i|^--in-place/.test(arg)),
  awk: (args) => !args.some((arg) => /system|>\s*"|\|\s*"|^-i/.test(arg)),
  sort: (args) => !args.some((arg) => /^-[a-zA-Z]*o|^--output/.test(arg)),
  uniq: (args) => args.filter((arg) => !arg.startsWith("-")).length < 2,
  find: (args) => !args.some((arg) => /^-(?:exec|ok|delete|fprint|fls)/.test(arg)),
  fd: (args) => !args.some((arg) => /^-[a-zA-Z]*[xX]|^--exec/.test(arg)),
  rouse: ([command = ""]) => ["doctor", "rules", "--help", "--version"].includes(command),
};
const NOWHERE = /^(?:\/dev\/(?:null|stdout|stderr)|\$null|\d|-)$/;

export async function refuses(hold: Hold, event: Event, cwd: string, configFile: string): Promise<boolean> {
  const files = [hold.file ?? [], hold.isCuredInConfig ? configFile : []].flat();
  if (event.kind === "prompt") return !speaksOfCure(event.text, hold);
  if (event.kind !== "tool") return false;
  const { tool } = event;
  if (tool.kind === "shell") return !await isHarmless(tool.command, files.map((file) => basename(file)));
  if (tool.kind !== "edit") return tool.kind === "dispatch";
  const isCure = (path: string) => files.some((file) => isSameFile(resolve(cwd, expandHome(path)), file));
  return !(tool.paths.length > 0 && tool.paths.every(isCure));
}

function speaksOfCure(prompt: string, { file, isCuredInConfig }: Hold): boolean {
  if (/\b(?:git|check ?out|rebase|bisect|switch (?:back )?to|branch)\b/i.test(prompt)) return true;
  if (isCuredInConfig && /max ?bytes|\b(?:config|limit)/i.test(prompt)) return true;
  return file !== undefined &&
    (/\brules?\b/i.test(prompt) || prompt.toLowerCase().includes(basename(file).toLowerCase()));
}

/** Whether each command in the line only reads, is git, or names one of these files. */
async function isHarmless(line: string, names: string[]): Promise<boolean> {
  const script = (await import("unbash")).parse(line);
  const namesFile = (word: string) => names.some((name) => word.includes(name));
  const writesElsewhere = ({ operator, target }: Redirect) =>
    operator.includes(">") && !NOWHERE.test(target?.value ?? "") && !namesFile(target?.value ?? "");

  const passes = (node: unknown): boolean => {
    if (typeof node !== "object" || node === null) return true;
    const { type } = node as { type?: string };
    if (type === "Redirect") return !writesElsewhere(node as Redirect);
    if (type === "Command") {
      const { name, args, redirects } = node as Command;
      const words = args.map(({ text }) => text);
      // A repair may go through a temporary file or a script, so one that names the file passes as a whole.
      const texts = redirects.map((each) => each.type === "HereDoc" ? each.body.text : each.target?.text ?? "");
      if ([...words, ...texts].some(namesFile)) return true;
      if (name && !onlyReads(name.value, args.map((arg) => arg.type === "Word" ? arg.value : arg.text))) return false;
    }
    // The parser fills in these fields, which hold command substitutions, only when asked.
    const { value, parts, script } = node as Record<string, unknown>;
    return [...new Set([...Object.values(node), value, parts, script])].every(passes);
  };
  return !script.errors?.length && passes(script);
}

function onlyReads(program: string, args: string[]): boolean {
  const name = basename(program).toLowerCase().replace(/\.exe$/, "");
  return READERS.has(name) || (Object.hasOwn(READERS_IF, name) && READERS_IF[name]!(args));
}

// The file may be a link, or missing.
function isSameFile(one: string, other: string): boolean {
  const real = (path: string) => realPath(path) ?? join(realPath(dirname(path)) ?? dirname(path), basename(path));
  return real(one) === real(other);
}
