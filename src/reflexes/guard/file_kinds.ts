// What a file is, as far as its name tells.
import { SOME_NAME, STAR, WORK_FILES } from "./text.ts";

const SOURCE_ENDINGS =
  "[cm]?[jt]sx?|vue|svelte|astro|py|ipynb|rb|php|go|rs|java|kts?|scala|swift|m|mm|c|h|cc|cpp|hpp|cs|" +
  "fs|dart|exs?|erl|hs|ml|clj|lua|pl|r|jl|zig|sol|sh|ps1|sql|tf|proto|s[ac]ss|css|html|mdx?|rst|tex";
const OTHER_WORK_ENDINGS =
  "json|ya?ml|toml|xml|csv|txt|docx?|xlsx?|pdf|png|jpe?g|svg|gif|ico|webp|woff2?|jsonl|log|patch";
const CACHES = "\\.?caches?|_cacache|_npx|_logs|node_modules|__pycache__|\\.(?:pytest|mypy|ruff|parcel)[_-]cache|" +
  "\\.(?:next|nuxt|turbo|tox|venv|pnpm-store)|deriveddata|\\.m2/repository|\\.cargo/registry|go/pkg/mod|pnpm/store";
const BUILD_FOLDERS =
  `${CACHES}|__snapshots__|snapshots|fixtures|dist|build|out|output|target|obj|bin|coverage|htmlcov|_?site|_build|public|static|` +
  "gen|_*generated_*|vendor|venv|\\.?te?mp|scratch|logs?|reports?|artifacts|test-results|\\.svelte-kit|\\.output";

/** `.env`, `.env.local`, `prod.env` or a pattern for them, but no template, copy or file for tests. */
export function isEnvFile(path: string): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return (name.includes(".env") || name === ".dev.vars") &&
    new RegExp(`^\\.env(?:rc$|$|[.${STAR}${SOME_NAME}])|\\.env$|^\\.dev\\.vars$`).test(name) && !isTemplate(name) &&
    !isCopy(name) && !/\b(?:test\w*|ci|e2e|[jt]s)\b/.test(name);
}

export function isTemplate(name: string): boolean {
  return /\b(?:example|sample|template|tmpl|tpl|dist|defaults?|schema)\b/i.test(name.slice(name.lastIndexOf("/") + 1));
}

/** A backup or a draft beside the real file. */
export function isCopy(path: string): boolean {
  return /[._-](?:bak|bk|backup|orig|old|new|save|swp|te?mp)(?![a-z])[^/]{0,32}$|~$/i.test(path);
}

/** A cache or a build product, or in home also a log, a lock or an installer. Folders down to `top` do not count. */
export function isReplaceable(located: string, home: string | undefined, top: string | undefined = home): boolean {
  const inHome = home !== undefined && located.startsWith(`${home}/`);
  const path = below(top, located);
  // Outside home, a folder that is merely named "cache" may be a service's own data.
  if (new RegExp(`/(?:${CACHES})(?:/|$)|/\\.ds_store$|\\.pyc$`, "i").test(path)) {
    return inHome || !path.includes("/cache");
  }
  return inHome && !path.includes(SOME_NAME) && !/\/\.(?:ssh|gnupg|aws|kube)\//.test(path) &&
    /\.(?:log(?:\.\d+)?|tmp|pid|sock|swp)$|\/[^/]*(?:index|update)\.lock$|\/\.zcompdump[^/]*$|^\/downloads\/[^/]+\.(?:dmg|pkg|deb|rpm|exe|msi|appimage|iso|crdownload|part)$/i
      .test(path);
}

/** Whether a path stands for all source files of some kind, for files that git lists, or for all worktrees. */
export function isSourceSweep(located: string, project: string | undefined): boolean {
  const path = below(project, located);
  if (path === "/src") return true;
  if (path.includes("worktrees") && new RegExp(`/[.\\w-]*worktrees(?:/[${STAR}${SOME_NAME}]+)?$`).test(path)) {
    return true;
  }
  if (!path.includes(STAR) && !path.includes(SOME_NAME) && !path.includes(WORK_FILES)) return false;
  if (new RegExp(`/(?:${BUILD_FOLDERS})/`, "i").test(path)) return false;
  return path.endsWith(WORK_FILES) || new RegExp(
    `/[${STAR}${SOME_NAME}]+(?:[._](?:test|spec))?\\.(?:${SOURCE_ENDINGS})$|/(?:src|app|lib|tests?)(?:/[\\w-]+){0,4}(?:/${STAR}+)+$`,
    "i",
  ).test(path);
}

/** For a word that git could take as a branch or as a file. */
export function looksLikeFile(word: string): boolean {
  if (/^[.:/]|\/$|\/\.|\*/.test(word) || word.includes(STAR)) return true; // No branch can be named so.
  const isBranchLike = /^(?:origin|upstream|feat|feature|(?:bug|hot)?fix|chore|refactor|release|dependabot|renovate)\//
    .test(word) || /(?:^|[/_-])(?:next|nuxt|vue|node|react|three|chart|express|nest|ember|d3)\.js$/i.test(word);
  return !isBranchLike && new RegExp(
    `\\.(?:${SOURCE_ENDINGS}|${OTHER_WORK_ENDINGS}|lockb?|mod|sum|ini|cfg|conf|env|jsonc|gradle|properties|prisma|` +
      "graphql|snap|plist|pbxproj|csproj|sln|nix|cmake|less|erb|bat|db|sqlite)$|" +
      "(?:^|/)(?:(?:Make|Docker|Gem|Rake|Proc|Just|just|Pip|Pod|Jenkins|Vagrant)file|LICENSE|README|CHANGELOG)$|" +
      "^(?:src|lib|node_modules)(?:/|$)",
  ).test(word);
}

function below(folder: string | undefined, located: string): string {
  return folder && located.startsWith(`${folder}/`) ? located.slice(folder.length) : located;
}
