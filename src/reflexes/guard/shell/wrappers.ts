// Programs that start another command, given as their arguments.
import { Options } from "../options.ts";
import { byName, wordsIn } from "../text.ts";

export interface Wrapped {
  words: string[];
  /** In place of `words`, when a shell is to read them again. */
  script?: string;
  folder?: string;
  environment?: [name: string, value: string][];
  /** By default, a child process on this machine. */
  place?: "same shell" | "remote" | "container";
}

interface Wrapper {
  /** Its options that take a value. */
  valued?: string;
  /** It wraps only after one of these words. */
  subcommands?: string;
  /** It also wraps without one of those, unless the first word is one of these commands of its own. */
  ownCommands?: string;
  /** With `--` among its arguments, the command is what follows. */
  usesDashes?: boolean;
  /** The command is all that follows one of these. */
  commandFlags?: string;
  /** How many operands of its own come before the command. */
  skips?: number;
  /** Options with which it starts nothing. */
  idle?: string;
  /** Options whose value is a folder to start in, or a script for a shell. */
  folder?: string;
  script?: string;
  /** It joins the words and hands them to a shell. */
  joins?: boolean;
  /** What it starts when given no command. */
  fallback?: string;
  place?: Wrapped["place"];
}

const CONTAINER: Wrapper = {
  valued: "-e --env -u --user -w --workdir -f --file -p --project-name -H --context --env-file --profile -v --volume " +
    "--name --network -n --namespace -c --container",
  subcommands: "exec run",
  skips: 1,
  place: "container",
};
const RUNNER: Wrapper = {
  valued:
    "-p --package --with --python --project --filter -F -w --workspace -n --name --env-file --extra --group --spec",
  subcommands: "run exec dlx x",
  folder: "-C --dir --cwd --prefix --directory",
};
/** These fetch settings or secrets, and start a command with them. */
const WITH_SETTINGS: Wrapper = {
  valued: "-s --service -e --environment --env -p --project -c --config -f --env-file -a --app",
  subcommands: "run exec x local:run",
  usesDashes: true,
};

const WRAPPERS = byName<Wrapper>({
  "sudo doas pkexec": {
    valued: "-u -g -h -p -C -R -T -U -r -t --user --group --host --prompt",
    folder: "-D --chdir",
    idle: "-l --list -e --edit -v",
    fallback: "sh",
  },
  "su runuser": { valued: "-s -g -u --shell", script: "-c --command", fallback: "sh" },
  "env": { valued: "-u --unset -P", folder: "-C --chdir", script: "-S --split-string" },
  "command builtin": { idle: "-v -V", place: "same shell" },
  "eval": { joins: true, place: "same shell" },
  "exec": { valued: "-a" },
  "nohup setsid busybox caffeinate unbuffer chronic noglob cross-env winpty": {},
  "time": { valued: "-f -o --format --output" },
  "nice ionice": { valued: "-n -c --adjustment --class" },
  "stdbuf": { valued: "-i -o -e" },
  "strace ltrace": { valued: "-o -e -s -p" },
  "timeout gtimeout": { valued: "-s -k --signal --kill-after", skips: 1 },
  "taskset chrt chroot": { skips: 1 },
  "flock": { valued: "-w -E --timeout", skips: 1, script: "-c --command" },
  "watch": { valued: "-n --interval", joins: true },
  "systemd-run": { valued: "-u -p -E --unit --property --setenv", folder: "--working-directory" },
  "tmux": { valued: "-s -n -t -L -S -e -x -y", subcommands: "new new-session new-window", folder: "-c", joins: true },
  "sshpass": { valued: "-p -f -d" },
  "wsl": { valued: "-d -u --distribution --user", folder: "--cd" },
  "npx bunx pnpx uvx dotenv dotenv-cli": { valued: "-p --package --from --with -e" },
  "npm uv poetry pipenv pdm bundle pipx hatch rye pixi conda mamba micromamba composer": RUNNER,
  "rbenv pyenv asdf volta fnm devbox go": RUNNER,
  "pnpm yarn bun": { ...RUNNER, ownCommands: "rm unlink install migrate" },
  "corepack spring symfony xvfb-run env-cmd": { valued: "-f -e" },
  "railway doppler op infisical dotenvx foreman honcho mise chamber aws-vault teller": WITH_SETTINGS,
  "vercel": { subcommands: "env", skips: 1, usesDashes: true },
  "direnv nvm": { subcommands: "exec", skips: 1 },
  "nix": { commandFlags: "-c --command" },
  "nix-shell": { valued: "-p -I", script: "--run --command", skips: 1 },
  "heroku": { valued: "-a --app -r --remote", subcommands: "run run:detached", joins: true, place: "container" },
  "fly flyctl": { valued: "-a --app -s", subcommands: "ssh", skips: 1, script: "-C --command", place: "container" },
  "sail ddev lando": {
    valued: "-s --service",
    subcommands: "exec run",
    ownCommands: "down delete destroy",
    place: "container",
  },
  "vagrant": { subcommands: "ssh", skips: 1, script: "-c --command", place: "container" },
  "multipass lxc incus": { subcommands: "exec", skips: 1, usesDashes: true, place: "container" },
  "ssh": {
    valued: "-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w",
    skips: 1,
    joins: true,
    fallback: "sh",
    place: "remote",
  },
  "docker podman nerdctl docker-compose kubectl oc": CONTAINER,
});

/** Undefined when the program is no wrapper, or wraps nothing this time. */
export function unwrap(program: string, args: string[]): Wrapped | undefined {
  const wrapper = WRAPPERS.get(program);
  if (!wrapper) return undefined;
  const { folder = "", script = "", idle = "", subcommands, ownCommands, place } = wrapper;
  const groups: Options[] = [];
  const afterOptions = (words: string[]) => {
    groups.push(new Options(words, `${wrapper.valued ?? ""} ${folder} ${script}`, "leading"));
    return groups.at(-1)!.operands;
  };
  const valueOf = (names: string) => groups.flatMap((options) => options.values(...wordsIn(names))).at(-1);

  if (wrapper.commandFlags) {
    const at = args.findIndex((word) => wordsIn(wrapper.commandFlags!).includes(word));
    return at < 0 ? undefined : { words: args.slice(at + 1) };
  }
  let words = afterOptions(args[0] === "-" ? args.slice(1) : args);
  if (place === "container" && words[0] === "compose") words = afterOptions(words.slice(1));
  if (program === "yarn" && words[0] === "workspace") words = words.slice(2);
  if (subcommands && wordsIn(subcommands).includes(words[0] ?? "")) words = afterOptions(words.slice(1));
  else if (subcommands && (!ownCommands || wordsIn(ownCommands).includes(words[0] ?? ""))) return undefined;
  // su takes a user's name where the others take a command.
  if (wrapper.skips || program === "su") words = afterOptions(words.slice(1));
  if (wrapper.usesDashes && args.includes("--")) words = args.slice(args.indexOf("--") + 1);
  if (groups.some((options) => options.has(...wordsIn(idle)))) return undefined;

  const common = { folder: valueOf(folder), place };
  const given = valueOf(script);
  if (given !== undefined) return { ...common, words: [], script: [given, ...words].join(" ") };
  if (words.length === 0) return wrapper.fallback ? { ...common, words: [wrapper.fallback] } : undefined;
  if (wrapper.joins) return { ...common, words: [], script: words.join(" ") };
  const commandAt = words.findIndex((word) => !/^\w+=/.test(word));
  if (commandAt < 0) return undefined;
  const environment = words.slice(0, commandAt).map((word): [string, string] => [
    word.slice(0, word.indexOf("=")),
    word.slice(word.indexOf("=") + 1),
  ]);
  return { ...common, environment, words: words.slice(commandAt) };
}
