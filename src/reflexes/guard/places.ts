// Where a path leads, from its text alone. Paths of every system are kept in one form: `/home/a`, `/c:/users/a`.
import { DOWNLOAD, fitsPattern, LOST, MAYBE_EMPTY, SOME_NAME, STAR, wordsIn } from "./text.ts";

/** The folders that a verdict depends on, each in the form that `locate` gives. */
export interface KnownFolders {
  home?: string;
  project?: string;
  /** The user's own temporary folder, beside the usual ones. */
  temporary?: string;
  /** Folders that a command may also reach through a link, as in `/tmp` for `/private/tmp`. */
  links?: [link: string, target: string][];
}

export type Zone =
  | "root"
  | "home"
  | "system"
  | "above-project"
  | "project"
  | "history"
  | "outside"
  | "uncertain"
  | "inside"
  | "temporary";

/** The working directory after `cd "$X"`. It is deep, so that `..` does not lead from it to the root. */
export const LOST_FOLDER: string = `/${LOST}`.repeat(16);

const TEMPORARY = wordsIn("/tmp /var/tmp /private/tmp /private/var/tmp /var/folders /private/var/folders /dev/shm");
const SYSTEM_TOPS = "bin|boot|dev|etc|lib|lib32|lib64|proc|sbin|sys|system|usr|var|library";
const SYSTEM = new RegExp(
  "^(?:" + [
    `(?:/private)?/(?:${SYSTEM_TOPS}|applications|home|media|mnt|nix|opt|private|root|run|snap|srv|users|volumes)`,
    "/usr/(?:bin|include|lib|lib64|libexec|local|sbin|share)|/var/lib|/system/library|/boot/efi|/nix/store",
    "(?:/[a-z]:|/mnt/[a-z]|/[a-z])?/(?:home|users)/[^/]+",
    "(?:/[a-z]:|/mnt/[a-z]|/[a-z])/(?:windows(?:/system32|/syswow64)?|program files(?: \\(x86\\))?|programdata|users)",
  ].join("|") + ")$",
);
const BELOW_SYSTEM = new RegExp(`^(?:(?:/private)?/(?:${SYSTEM_TOPS})|/[a-z]:/windows)/`);
const VITAL_IN_HOME = new RegExp(
  "^/\\.(?:(?:ssh|gnupg|aws|kube)/(?!known_hosts|cache/)|(?:" + [
    "\\w{1,12}rc|(?:bash_|z)?profile|zshenv|bash_aliases|(?:bash|zsh)_history|tmux\\.conf",
    "gitconfig|git-credentials|pgpass|my\\.cnf|docker/config\\.json|m2/settings\\.xml|cargo/credentials\\.toml",
    "claude\\.json|(?:claude|codex|gemini|cursor|rouse)/(?:\\.?(?:settings|config|auth|hooks|mcp|credentials)[\\w.]*|[A-Z]+\\.md)",
    "config/(?:gh/hosts\\.yml|git/config|fish/config\\.fish|nvim/init\\.\\w+|Code/User/settings\\.json|sops/age/keys\\.txt)",
  ].join("|") + ")$)",
);
const ROOT = /^\/(?:[a-z]:|(?:mnt|cygdrive)\/[a-z]|c)?$/;
const WINDOWS_TEMPORARY = /^\/[a-z]:\/(?:windows\/|users\/[^/]+\/appdata\/local\/)?temp(?=\/)/;
const EVERYTHING = new RegExp(`^(?:\\.?(?:\\[[!^]\\.\\]|\\.?\\?{1,2})?${STAR}+|${STAR}\\.${STAR})$`);
const DOUBTFUL = new RegExp(`[${MAYBE_EMPTY}${DOWNLOAD}]`, "g");
const DOUBTFUL_START = new RegExp(`^[${MAYBE_EMPTY}${DOWNLOAD}][${MAYBE_EMPTY}${DOWNLOAD}${STAR}]*(?:/|$)`);

/** The absolute, normalised form of a path. Links are not followed. */
export function locate(path: string, cwd: string): string {
  const drive = path[1] === ":" && /^[a-z]:(?:[\\/]|$)/i.test(path);
  const base = drive || path.startsWith("/") ? "" : isUnplaced(path) ? LOST_FOLDER : cwd;
  const segments: string[] = [];
  for (const segment of `${base}/${drive ? path.replaceAll("\\", "/") : path}`.split("/")) {
    if (segment === "..") segments.pop();
    else if (segment && segment !== ".") segments.push(segment);
  }
  const whole = `/${segments.join("/")}`;
  return isOnDrive(whole) ? whole.toLowerCase() : whole;
}

export function changeFolder(path: string, cwd: string): string {
  return startsDoubtfully(path) ? locate(`.${path.replace(DOUBTFUL, "")}`, LOST_FOLDER) : locate(path, cwd);
}

/** What is at stake when `path` and all below it go. `folder/*` counts as the folder. */
export function zoneOf(path: string, cwd: string, folders: KnownFolders): Zone {
  if (startsDoubtfully(path)) return "uncertain";
  const located = locate(path, cwd);
  const zone = zoneAt(located, folders);
  if (!isDoubtful(located)) return zone;
  const worst = zoneAt(locate(located.replace(DOUBTFUL, ""), "/"), folders);
  return isDisposable(worst) || worst === "outside" ? zone : "uncertain";
}

export function isDisposable(zone: Zone): boolean {
  return zone === "inside" || zone === "temporary";
}

/** Whether the last segment is a pattern for all that a folder holds. */
export function isSweep(path: string): boolean {
  return path.includes(STAR) && EVERYTHING.test(path.split("/").findLast(Boolean) ?? "");
}

/** Neither a device nor a settings file, wherever it lies. */
export function isLog(path: string): boolean {
  return path.endsWith(".log");
}

/** Keys, start-up files and the system's own files: one lost is enough to hurt. */
export function isVitalFile(path: string, cwd: string, folders: KnownFolders): boolean {
  if (zoneOf(path, cwd, folders) !== "outside") return false;
  const located = unlinked(locate(path, cwd), folders);
  if (!folders.home || !isWithin(folders.home, located)) {
    return BELOW_SYSTEM.test(located.toLowerCase()) && !/^\/var\/(?:run|lock|cache|www)\//.test(located);
  }
  return VITAL_IN_HOME.test(located.slice(folders.home.length));
}

export function isInHome(located: string, folders: KnownFolders): boolean {
  return folders.home !== undefined && isWithin(folders.home, unlinked(located, folders));
}

/** The path in the form that the known folders have. */
export function unlinked(path: string, { home, links = [] }: KnownFolders): string {
  // Git Bash spells C:\ as /c/.
  if (isOnDrive(home ?? "")) return path.replace(/^\/([a-z])(?=\/|$)/i, "/$1:").toLowerCase();
  const [link, target] = links.find(([link]) => isWithin(link, path)) ?? ["", ""];
  return target + path.slice(link.length);
}

function zoneAt(located: string, folders: KnownFolders): Zone {
  const { home, project, temporary } = folders;
  const segments = unlinked(located, folders).split("/");
  while (isSweep(segments.at(-1) ?? "")) segments.pop();
  const path = segments.join("/") || "/";
  if (path.startsWith(`/${LOST}`)) return path.endsWith(LOST) ? "uncertain" : "inside";
  if (ROOT.test(path) && path !== project) return "root";
  if (home && covers(path, home)) return "home";
  if (project && covers(path, project)) {
    return segments.length < project.split("/").length ? "above-project" : "project";
  }
  if (project && isWithin(project, path)) return isHistory(path, project) ? "history" : "inside";

  const inHome = home !== undefined && isWithin(home, path);
  const scratch = [...TEMPORARY, temporary, isOnDrive(path) ? WINDOWS_TEMPORARY.exec(path)?.[0] : undefined]
    .flatMap((folder) => folder && folder !== path && isWithin(folder, path) ? folder : []);
  // A home below /tmp is not scratch space, but a temporary folder below home is.
  if (scratch.some((folder) => !inHome || !isWithin(folder, home))) return "temporary";
  return !inHome && SYSTEM.test(path.toLowerCase()) ? "system" : "outside";
}

function isHistory(path: string, project: string): boolean {
  const [first = "", second, third] = path.slice(project.length + 1).split("/");
  const isGit = first.startsWith(".") && fitsPattern(first, ".git", STAR);
  return isGit && third === undefined && [undefined, "objects", "refs"].includes(second);
}

/** Whether a path, which may hold wildcards, is `folder` or above it. */
function covers(path: string, folder: string): boolean {
  const names = folder.split("/");
  return path.split("/").every((segment, index) => index < names.length && fitsPattern(segment, names[index]!, STAR));
}

export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}

function isDoubtful(path: string): boolean {
  return path.includes(MAYBE_EMPTY) || path.includes(DOWNLOAD);
}

function startsDoubtfully(path: string): boolean {
  return isDoubtful(path) && DOUBTFUL_START.test(path);
}

function isOnDrive(located: string): boolean {
  return located[2] === ":" && /^\/[a-z]:/i.test(located);
}

function isUnplaced(path: string): boolean {
  return path === SOME_NAME || path.startsWith(`${SOME_NAME}/`);
}
