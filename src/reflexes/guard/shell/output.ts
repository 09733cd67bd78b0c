// What a program would print, as far as a later command's target or code may come from it.
import { Options } from "../options.ts";
import { locate } from "../places.ts";
import type { Invocation } from "../invocation.ts";
import { byName, DOWNLOAD, fromBase64, isKnown, MAYBE_EMPTY, SOME_NAME, STAR, WORK_FILES } from "../text.ts";
import type { Shell } from "./state.ts";

type Printer = (invocation: Invocation, shell: Shell) => string | undefined;

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", 0: "\0", "\\": "\\" };

const PRINTERS = byName<Printer>({
  "curl wget fetch http https xh nc": () => DOWNLOAD,
  "gh glab": ({ args }) => args[0] === "api" ? DOWNLOAD : undefined,
  "aws": ({ args }) => args[0] === "s3" && args[1] === "cp" && args.includes("-") ? DOWNLOAD : undefined,
  "printenv": ({ args: [name] }, shell) => name && shell.get(name),
  "echo": echo,
  "printf": printf,
  "cat": ({ args, input }, shell) => {
    const { operands } = new Options(args);
    return operands.length ? operands.map((path) => path === "-" ? input : shell.fileText(path)).join("") : input;
  },
  "sort uniq tac tr pv envsubst": ({ input }) => input || undefined,
  "jq yq": ({ args, input }) => args.at(-1) === "." ? input || undefined : undefined,
  "head tail": ({ input }) => narrowed(input),
  "cut sed": ({ input }) => input.includes(WORK_FILES) ? input : undefined,
  "redis-cli valkey-cli": ({ args }) => /(?:--scan|(?:keys|--pattern) \*)$/i.test(args.join(" ")) ? STAR : undefined,
  "yes": () => "y\n",
  "grep egrep rg": ({ args, input }) => {
    const options = new Options(args, "-e -f -g -t -m -A -B -C");
    if (options.has("-l", "-L", "--files-with-matches")) return `${options.operands[1] ?? "."}/${WORK_FILES}`;
    // `grep '^??'` keeps every untracked file of a status.
    return options.has("-v") || options.operands[0]?.includes("?") ? input || undefined : narrowed(input);
  },
  "docker podman nerdctl": ({ args }) => {
    const listsAll = /^(?:ps|images|(?:container|image) (?:ls|list|ps))\b/.test(args.join(" ")) &&
      args.slice(1).every((word) =>
        /^(?:-[aq]+|--all|--quiet|--no-trunc|ls|list|ps|--format|(?:--format=)?\{\{[ .\w]+\}\})$/.test(word)
      );
    return listsAll ? STAR : undefined;
  },
  "ls": ({ args }) => {
    const options = new Options(args);
    return (options.has("-d") || options.operands.some((path) => path.includes(STAR)))
      ? options.operands.join("\n")
      : options.operands.length
      ? `./${SOME_NAME}`
      : STAR;
  },
  "base64": ({ args, input }) => new Options(args).has("-d", "-D", "--decode") ? fromBase64(input) : undefined,
  "pwd": ({ cwd }) => cwd,
  "mktemp": ({ args }, shell) => {
    const options = new Options(args, "-p --suffix");
    const [template] = options.has("-t", "-p", "--tmpdir") ? [] : options.operands;
    return template ?? `${options.value("-p", "--tmpdir") ?? shell.get("TMPDIR")}/${SOME_NAME}`;
  },
  "dirname": ({ args }) => {
    const path = args.at(-1) ?? "";
    if (!isKnown(path.slice(0, 1))) return undefined;
    return path.includes("/") ? path.slice(0, path.lastIndexOf("/", path.length - 2) + 1) || "/" : ".";
  },
  "realpath readlink": ({ args, cwd }) => isKnown(args.at(-1) ?? MAYBE_EMPTY) ? locate(args.at(-1)!, cwd) : undefined,
  "whoami": (_, shell) => shell.get("USER"),
  "date basename uuidgen hostname uname id seq": () => SOME_NAME,
  ": true false test [ mkdir sleep": () => "",
});

export function outputOf(invocation: Invocation, shell: Shell): string {
  // Whatever a filter makes of a download is still text from the network.
  return PRINTERS.get(invocation.program)?.(invocation, shell) ??
    (invocation.input.includes(DOWNLOAD) ? DOWNLOAD : MAYBE_EMPTY);
}

/** Some of the lines: what was all of a folder is now only some of it. */
function narrowed(input: string): string | undefined {
  return input.replace(
    new RegExp(`(/?)[${STAR}${WORK_FILES}]+`, "g"),
    (_, slash, at) => (slash || at ? slash : "./") + SOME_NAME,
  ) ||
    undefined;
}

function echo({ args }: Invocation): string {
  const textAt = args.findIndex((word) => !/^-[neE]+$/.test(word));
  const text = textAt < 0 ? "" : args.slice(textAt).join(" ");
  return `${args.slice(0, textAt).some((flag) => flag.includes("e")) ? unescape(text) : text}\n`;
}

function printf({ args }: Invocation, shell: Shell): string {
  const [format = "", ...values] = args[0] === "--" ? args.slice(1) : args;
  let output = "";
  let used = 0;
  do {
    shell.state.spend(format.length);
    output += unescape(format).replace(/%%|%[-\d.]{0,8}[a-z]/g, (slot) => slot === "%%" ? "%" : values[used++] ?? "");
  } while (used > 0 && used < values.length);
  return output;
}

function unescape(text: string): string {
  return text.replace(/\\([nt0\\])/g, (_, letter: string) => ESCAPES[letter]!);
}
