// A throw-away home in which Rouse is installed and called the way hosts call it, with a cleared environment.
import { assertEquals } from "@std/assert";
import { dirname, IS_WINDOWS, join, resolve } from "../../src/platform/path.ts";
import { permissionFlags } from "../../src/platform/permission_flags.ts";

export const ROOT = join(import.meta.dirname, "..", "..");
export const BINARY = join(ROOT, "dist", IS_WINDOWS ? "rouse.exe" : "rouse");
export const BUNDLE = join(ROOT, "dist", "bundle", "rouse.js");
export const fixture = (...path) => join(ROOT, "fixtures", ...path);

const RUNTIMES = {
  "binary": [BINARY],
  "bundle on Deno 2": [Deno.execPath(), "run", "--no-config", ...permissionFlags(IS_WINDOWS), BUNDLE],
};

/** A test with a fresh lab, against the compiled binary. */
export function labTest(name, body, runtime = "binary") {
  Deno.test(name, { sanitizeOps: false, sanitizeResources: false }, async () => {
    const lab = new Lab(RUNTIMES[runtime]);
    try {
      await body(lab);
    } finally {
      await lab.dispose();
    }
  });
}

/** The same, and again with hooks run from the bundle under Deno 2. */
export function hookTest(name, body) {
  for (const runtime of Object.keys(RUNTIMES)) labTest(`${name} [${runtime}]`, body, runtime);
}

export async function runProcess([program, ...args], { cwd, env, stdin = "" }) {
  const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" };
  const child = new Deno.Command(program, { args, cwd, env, clearEnv: true, ...pipes }).spawn();
  const feeding = new Blob([stdin]).stream().pipeTo(child.stdin).catch(() => {});
  const { code, stdout, stderr } = await child.output();
  await feeding;
  return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
}

/** Through `cp`: a file that this process holds open for writing is "busy" in each child that another test forks. */
export function copyBinary(path) {
  Deno.mkdirSync(dirname(path), { recursive: true });
  assertEquals(new Deno.Command("cp", { args: [BINARY, path] }).outputSync().code, 0);
  return path;
}

/** Waits for something that a detached worker does. */
export async function eventually(probe, what = "the condition") {
  for (let tries = 0; tries < 1200; tries++) {
    const found = await probe();
    if (found) return found;
    await new Promise((done) => setTimeout(done, 50));
  }
  throw new Error(`Gave up waiting for ${what}`);
}

export class Lab {
  constructor(hookCommand = [BINARY]) {
    this.binary = BINARY;
    this.hookCommand = hookCommand;
    this.root = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "rouse-test-" }));
    this.home = join(this.root, "user");
    this.env = IS_WINDOWS
      ? { USERPROFILE: this.home, PATH: Deno.env.get("PATH"), SystemRoot: Deno.env.get("SystemRoot") }
      : { HOME: this.home, PATH: "/usr/bin:/bin" };
    this.env.DENO_DIR = join(this.root, "deno");
    this.env.DENO_NO_UPDATE_CHECK = "1";
    this.project = this.repository("project");
  }

  /** Relative paths are in the home folder. */
  path(path) {
    return resolve(this.home, path);
  }

  write(path, content) {
    const target = this.path(path);
    Deno.mkdirSync(dirname(target), { recursive: true });
    Deno.writeFileSync(target, typeof content === "string" ? new TextEncoder().encode(content) : content);
    return target;
  }

  read(path) {
    return Deno.readTextFileSync(this.path(path));
  }

  json(path) {
    return JSON.parse(this.read(path));
  }

  exists(path) {
    try {
      return Boolean(Deno.lstatSync(this.path(path)));
    } catch {
      return false;
    }
  }

  remove(path) {
    Deno.removeSync(this.path(path), { recursive: true });
  }

  /** Every file below a folder, by relative path, with its text. */
  files(folder = ".") {
    const found = {};
    const visit = (below) => {
      for (const entry of Deno.readDirSync(join(this.path(folder), below))) {
        const path = below === "." ? entry.name : `${below}/${entry.name}`;
        try {
          if (entry.isDirectory) visit(path);
          else if (entry.isFile) found[path] = this.read(join(folder, path));
        } catch { /* A worker's temporary file may vanish meanwhile. */ }
      }
    };
    if (this.exists(folder)) visit(".");
    return found;
  }

  /** All that Rouse has stored, as one text. */
  stored() {
    return Object.values(this.files(".rouse/state")).join("\n");
  }

  /** What hooks have swallowed. */
  errors() {
    return this.files(".rouse/state/logs")["errors.jsonl"] ?? "";
  }

  /** Lays settings over the config, key by key at the top level. */
  configure(settings) {
    const current = this.exists(".rouse/config.jsonc") ? this.json(".rouse/config.jsonc") : {};
    this.write(".rouse/config.jsonc", JSON.stringify({ ...current, ...settings }, null, 2));
  }

  git(cwd, ...args) {
    const identity = ["-c", "user.name=dev", "-c", "user.email=dev@example.com"];
    const done = new Deno.Command("git", { args: [...identity, ...args], cwd, env: this.env, clearEnv: true })
      .outputSync();
    assertEquals(done.code, 0, new TextDecoder().decode(done.stderr));
    return new TextDecoder().decode(done.stdout).trim();
  }

  repository(name, branch = "feature/x") {
    const root = dirname(this.write(`${name}/AGENTS.md`, "# Rules\nKeep commits small.\n"));
    this.git(root, "init", "--quiet", "--template=", "-b", branch);
    this.git(root, "add", ".");
    this.git(root, "commit", "--quiet", "-m", "Start");
    return root;
  }

  rouse(args, { cwd = this.project, env = {}, stdin } = {}) {
    const command = args[0] === "hook" && this.hookCommand.length > 1 ? this.hookCommand : [this.binary];
    return runProcess([...command, ...args], { cwd, env: { ...this.env, ...env }, stdin });
  }

  /** With no arguments: Claude Code and Codex, for the lab's project. */
  async install(...args) {
    const done = await this.rouse(["install", ...(args.length ? args : ["claude-code", "codex"])]);
    assertEquals(done.code, 0, done.stderr);
    return done;
  }

  /** Waits for the worker that a reply, a compaction or an end may have started. Only Linux shows it. */
  async settle() {
    const isOurs = ({ name }) => {
      try {
        const line = /^\d/.test(name) ? Deno.readTextFileSync(`/proc/${name}/cmdline`) : "";
        return line.includes(this.root) && /\0--\0(?:index\0|fold(?:\0[^\0]+){3})/.test(line);
      } catch {
        return false;
      }
    };
    if (Deno.build.os === "linux") await eventually(() => ![...Deno.readDirSync("/proc")].some(isOurs), "the worker");
  }

  async dispose() {
    await eventually(() => {
      try {
        Deno.removeSync(this.root, { recursive: true });
        return true;
      } catch {
        return false; // A worker is still writing.
      }
    }, "the lab to be removable");
  }
}
