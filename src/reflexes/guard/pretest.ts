// Spares most commands the parser. It may only err towards parsing, and it loads nothing.
import type { Config } from "../../state/config.ts";
import { withoutQuotedData } from "./quoted_data.ts";
import type { Dialect } from "./shell/state.ts";

/** The first word in the name of each program that the rules on data and infrastructure always look at. */
export const SERVICES: string[] = [
  "psql pgcli mysql mariadb sqlite3 sqlite duckdb sqlcmd clickhouse cqlsh cockroach snowsql",
  "dropdb pg mysqladmin mongo mongosh redis valkey prisma supabase rails rake mix artisan manage django",
  "sequelize typeorm flyway alembic terraform tofu terragrunt pulumi cdk cdktf vagrant serverless sls sst sam eksctl kops",
  "aws gcloud az doctl hcloud gsutil rclone heroku fly flyctl vercel helm lvremove vgremove zfs zpool crontab",
].join(" ").split(" ");

/** Every other program that a rule names, or that runs text which the line may put together. */
const PROGRAMS = [
  "rm grm rimraf unlink shred rsync mv chmod chown chgrp truncate dd tee xargs parallel rmtree rmsync",
  "printf base64 cmd powershell pwsh",
  "mkfs newfs mke2fs mkswap mkdosfs mkntfs blkdiscard pvcreate wipefs sgdisk sfdisk badblocks parted cryptsetup",
  "nvme hdparm diskutil diskpart",
  "ri rd rmdir del erase iex irm iwr invoke item content ac",
].join(" ").split(" ");

/** Everyday programs count only beside one of some words, and only where a pattern is found too. */
const RISKY_USES: { programs: string; words?: string; pattern?: RegExp }[] = [
  { programs: "git", words: "checkout switch restore worktree clean ref filter reflog gc deinit clear drop tree" },
  { programs: "git", words: "push branch reset", pattern: /[+:]|(?<![a-z0-9])-(?:[^ -]*[fd]|-[fdhmp])/ },
  { programs: "gh glab kubectl oc find", words: "delete" },
  { programs: "docker podman", words: "volume system down" },
  { programs: "php", words: "console" },
  { programs: "curl wget fetch http https xh nc", pattern: /[|(`]/ },
  { programs: "gh glab", words: "api", pattern: /[|(`]/ },
  { programs: "cp", words: "dev" },
  { programs: "sed", pattern: /-[a-z]{0,3}i/ },
  { programs: "format clear remove", pattern: /\b[a-z]:|volume|disk|partition/ },
  { programs: "out", words: "file" },
];

// With these the shell can build a word that the line does not show, or write to a file.
const BUILDS_WORDS = /[`\\{>$]|\+=|%[\w()]{1,64}%/;
// A variable that is a whole word, or a whole segment of a path, holds only words that the line shows elsewhere.
const WHOLE_VARIABLE = /\$\?|(?<=[ =/]"?)\$(?:[A-Za-z_]\w*|\{[A-Za-z_]\w*\})(?="?(?:[ \n;|&/]|$))/g;
const TO_NOWHERE = />(?:&\d| ?\/dev\/null)(?=[ \n;|&]|$)/g;
const TO_SCRATCH_FILE = />>? ?(?:\/tmp(?:\/\w[\w.-]*)+|\w[\w/-]*\.log)(?=[ \n;|&]|$)/g;
const MAY_HOLD_SECRET = /[\w.-]{20}|pass|secret|token|key|:\/\//;

export function needsParsing(line: string, dialect: Dialect, { ask, deny }: Config["guard"]): boolean {
  const code = withoutQuotedData(line, dialect);
  return mentionsDanger(code) || hidesSomething(code) ||
    [...ask, ...deny].some((entry) => plainText(line).includes(programOf(entry)));
}

export function mentionsDanger(line: string): boolean {
  const text = plainText(line);
  const shown = new Set(text.split(/[^a-z0-9]+/));
  const isShown = (word: string) => shown.has(word);
  const showsOneOf = (words: string) => words.split(" ").some(isShown);
  return PROGRAMS.some(isShown) || SERVICES.some(isShown) ||
    RISKY_USES.some(({ programs, words, pattern }) =>
      showsOneOf(programs) && (!words || showsOneOf(words)) && (!pattern || pattern.test(text))
    );
}

// A regular expression is compiled when it is first used, so each waits until the line gives cause.
function hidesSomething(line: string): boolean {
  let rest = line;
  if (rest.includes(">")) rest = rest.replace(TO_NOWHERE, " ");
  if (rest.includes(">") && !MAY_HOLD_SECRET.test(plainText(line))) rest = rest.replace(TO_SCRATCH_FILE, " ");
  if (rest.includes("$")) rest = rest.replace(WHOLE_VARIABLE, " ");
  return BUILDS_WORDS.test(rest);
}

function plainText(line: string): string {
  return line.replaceAll('"', "").replaceAll("'", "").replaceAll("^", "").toLowerCase();
}

/** What every line that an entry matches must show. Nothing, for a program that another one can stand for. */
function programOf(entry: string): string {
  const [first = ""] = plainText(entry).trim().split(/\s/);
  const name = first.split(/[\\/]/).at(-1)!.split(/[.@]/)[0]!;
  return /\*|^(?:sh|cd|pushd|popd|head)$/.test(name) ? "" : name;
}
