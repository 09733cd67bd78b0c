// Cmdlets and cmd's built-ins, as the POSIX commands that do the same, so that one set of rules judges both.
import { recordWrite, run } from "../shell/run.ts";
import { readScript, record, type Shell, type ShellContext } from "../shell/state.ts";
import { byName, display, DOWNLOAD, MAYBE_EMPTY, programName, SOME_NAME, STAR, wordsIn } from "../text.ts";

type Translation = (call: Arguments, context: ShellContext) => string;

const VALUED = wordsIn("erroraction ea filter include exclude value encoding depth itemtype name inputobject");

class Arguments {
  readonly operands: string[] = [];
  readonly #named = new Map<string, string>();

  constructor(readonly words: string[]) {
    for (let index = 0; index < words.length; index++) {
      const word = words[index]!;
      const [, name, inline] = /^-([a-z]+)(?::(.*))?$/is.exec(word) ?? [];
      const key = name?.toLowerCase();
      if (key) this.#named.set(key, inline ?? (VALUED.includes(key) ? words[++index] ?? "" : ""));
      else if (/^(?:\/[a-z](?::\S{1,8})?)+$/i.test(word)) {
        for (const letter of word.toLowerCase().split("/")) this.#named.set(`/${letter}`, "");
      } else if (word) this.operands.push(word);
    }
  }

  /** PowerShell takes any start of a parameter's name. */
  has(...names: string[]): boolean {
    return [...this.#named].some(([given, value]) =>
      value !== "false" && given !== "/" && names.some((name) => name.startsWith(given))
    );
  }

  value(name: string): string | undefined {
    return this.#named.get(name);
  }

  get paths(): string[] {
    return this.operands.map((path) => path.replaceAll("\\", "/"));
  }
}

const remove: Translation = (call, context) => {
  if (call.has("whatif")) return "";
  const targets = call.paths.length ? call.paths : context.input.split("\n").filter(Boolean);
  // `del /s *.tmp` and `-Include *.tmp` go through all the folders but take only some names.
  const paths = isFiltered(call) ? targets.map((path) => `${path}/${filtered(call)}`) : targets;
  return run(
    ["rm", ...(call.has("recurse", "/s", "rf") || call.words.includes("-fr") ? ["-r"] : []), "--", ...paths],
    context,
  );
};

const write = (appends: boolean): Translation => (call, context) => {
  const [path = "", ...values] = call.paths;
  const text = call.value("value") ?? call.value("inputobject") ?? (values.join(" ") || context.input);
  recordWrite({ path, text, appends: appends || call.has("append") }, context);
  return "";
};

const TRANSLATIONS = byName<Translation>({
  "remove-item ri rm rmdir rd del erase": remove,
  "set-location sl cd chdir": (call, context) => call.paths.length ? run(["cd", ...call.paths], context) : "",
  "push-location pushd": (call, context) => run(["pushd", ...call.paths], context),
  "pop-location": (_, context) => run(["popd"], context),
  "get-location gl": (_, { shell }) => shell.cwd,
  "get-childitem gci ls dir": (call) => {
    const names = isFiltered(call) ? filtered(call) : call.has("recurse", "/s") ? STAR + STAR : STAR;
    return (call.paths.length ? call.paths : ["."]).map((path) => `${path}/${names}\n`).join("");
  },
  "get-item gi resolve-path": (call) => call.paths.join("\n"),
  "join-path": (call) => call.paths.join("/"),
  "where-object where ? select-object select": (_, context) => run(["head"], context),
  "foreach-object % out-string sort-object": (_, { input }) => input,
  "write-output write echo": ({ words }) => `${words.join(" ")}\n`,
  "set-content out-file": write(false),
  "add-content ac": write(true),
  "invoke-webrequest iwr invoke-restmethod irm": ({ words, operands }, context) =>
    operands.some((word) => word.toLowerCase() === "delete") && words.some((word) => /^-me/i.test(word))
      ? run(["curl", "-X", "DELETE", ...operands], context)
      : DOWNLOAD,
  "copy-item cpi": (call, context) => run(["cp", ...call.paths], context),
  "move-item mi": (call, context) => run(["mv", ...(call.has("force") ? [] : ["-n"]), ...call.paths], context),
  "invoke-expression iex": (call, context) => {
    const script = call.operands.join(" ") || context.input;
    if (script.includes(DOWNLOAD)) record(context, { runsDownload: true });
    return readScript("powershell", script, { ...context, input: "" });
  },
  "set": ({ words }, { shell }) => {
    const [name = "", ...value] = words.join(" ").split("=");
    shell.set(`env:${name.toLowerCase()}`, value.join("=").trim());
    return "";
  },
  "rem ::": () => "",
});

export function runWindows(words: string[], isCmd: boolean, context: ShellContext): string {
  const [name = "", ...args] = isCmd ? withoutCondition(words) : words;
  const program = programName(name.replace(/^@/, ""));
  const translation = TRANSLATIONS.get(program);
  if (!translation) return name ? run([name, ...args], context) : "";
  record(context, { program, args, translated: true });
  return translation(new Arguments(args), context);
}

/** `name` is in lower case, with `env:` before the name of an environment variable. */
export function variableValue(name: string, shell: Shell): string {
  const assigned = shell.get(name);
  if (assigned !== MAYBE_EMPTY) return assigned;
  const home = shell.get("HOME");
  const known: [names: string, value: string][] = [
    ["home env:home env:userprofile env:homepath", home],
    ["env:homedrive null", ""],
    ["env:appdata", `${home}/appdata/roaming`],
    ["env:localappdata", `${home}/appdata/local`],
    ["env:temp env:tmp env:tmpdir", shell.get("TMPDIR")],
    ["env:username", shell.get("USER")],
    ["env:systemdrive", "C:"],
    ["env:systemroot env:windir", "C:/Windows"],
    ["env:programfiles env:programfiles(x86)", "C:/Program Files"],
    ["env:programdata", "C:/ProgramData"],
    ["pwd env:cd", shell.cwd],
    ["true", "true"],
    ["false", "false"],
  ];
  return known.find(([names]) => wordsIn(names).includes(name))?.[1] ?? MAYBE_EMPTY;
}

/** Keeps the ending of `*.cs`, which tells source files from build products. */
function filtered(call: Arguments): string {
  const pattern = call.value("filter") ?? call.value("include") ?? "";
  return SOME_NAME + (/^\*(\.\w+)$/.exec(display(pattern))?.[1] ?? "");
}

function isFiltered(call: Arguments): boolean {
  const pattern = call.value("filter") ?? call.value("include");
  return pattern !== undefined && pattern !== STAR;
}

/** `if exist build rd /s build` */
function withoutCondition(words: string[]): string[] {
  const start = words.slice(0, 3).join(" ").toLowerCase();
  return words.slice(start.startsWith("if exist ") ? 3 : start === "if not exist" ? 4 : 0);
}
