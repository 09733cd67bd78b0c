// Spares most commands the parser. It may only err towards parsing, and it loads nothing.
import type { Config } from "../state/config.ts";

/** Every program that a rule names, or that runs text which the line may put together. */
const PROGRAMS = [
  "rm rimraf unlink shred rsync mv chmod chown chgrp truncate dd tee xargs parallel",
  "printf base64 cmd powershell pwsh",
  "mkfs newfs mke2fs mkswap mkdosfs mkntfs blkdiscard pvcreate wipefs sgdisk sfdisk badblocks parted cryptsetup",
  "nvme hdparm diskutil diskpart lvremove vgremove zfs zpool crontab",
  "psql pgcli mysql mariadb sqlite3 sqlite duckdb sqlcmd clickhouse cqlsh cockroach snowsql",
  "dropdb pg mysqladmin mongo mongosh redis valkey prisma supabase rails rake mix artisan console manage django",
  "sequelize typeorm flyway alembic terraform tofu terragrunt pulumi cdk cdktf vagrant serverless sls sst sam eksctl kops",
  "aws gcloud az doctl hcloud gsutil rclone heroku fly flyctl vercel helm",
  "ri rd rmdir del erase iex irm iwr invoke item content ac",
].join(" ").split(" ");

/** Everyday programs count only beside what makes them risky. */
const PAIRS: [program: RegExp, word: RegExp][] = [
  [/\bgit\b/, /\b(?:push|reset|checkout|switch|restore|worktree|clean|stash|branch|ref|filter|reflog|gc|deinit)\b/],
  [/\b(?:gh|glab|kubectl|oc)\b/, /delete/],
  [/\b(?:docker|podman)\b/, /\b(?:volume|system|down)\b/],
  [/\bfind\b/, /-delete/],
  [/\b(?:curl|wget|fetch|https?|xh|nc)\b/, /[|(`]/],
  [/\bcp\b/, /\/dev\//],
  [/\bsed\b/, /-[a-z]{0,3}i/],
  [/\b(?:format|clear|remove)\b/, /\b[a-z]:|volume|disk|partition/],
  [/\bout\b/, /\bout-file\b/],
];

// With these the shell can build a word that the line does not show, or write to a file.
const BUILDS_WORDS = /[`\\{(>]|\$(?!\?)|%\w/;
const HARMLESS_REDIRECT = /\d?>(?:&\d| ?\/dev\/null)(?=[\s;|&]|$)/g;

export function needsParsing(line: string, { ask, deny }: Config["guard"]): boolean {
  if (BUILDS_WORDS.test(line.replace(HARMLESS_REDIRECT, " "))) return true;
  const text = plainText(line);
  return mentionsDanger(line) || [...ask, ...deny].some((entry) => text.includes(programOf(entry)));
}

export function mentionsDanger(line: string): boolean {
  const text = plainText(line);
  const words = new Set(text.split(/[^a-z0-9]+/));
  return PROGRAMS.some((program) => words.has(program)) ||
    PAIRS.some(([program, word]) => program.test(text) && word.test(text));
}

function plainText(line: string): string {
  return line.replace(/["'^]/g, "").toLowerCase();
}

/** What every line that an entry matches must show. Nothing, for a program that another one can stand for. */
function programOf(entry: string): string {
  const [first = ""] = plainText(entry).trim().split(/\s/);
  const name = first.split(/[\\/]/).at(-1)!.split(/[.@]/)[0]!;
  return /\*|^(?:sh|cd|pushd|popd|head)$/.test(name) ? "" : name;
}
