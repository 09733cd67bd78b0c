// Runs before text is shortened or stored. Every pattern starts at a literal or a word boundary and bounds what it
// may retry, so the time is linear in the text.
const MASK = "[redacted]";

const TOKEN = new RegExp(
  "(?<=^|[^A-Za-z0-9_-]|\\\\[nrt]|%3D|%20)(?:" + [
    /gh[pousr]_[A-Za-z0-9]{20,}/,
    /github_pat_\w{20,}/,
    /gl(?:pat|rt|dt|ptt)-[\w.-]{16,}/,
    /sk-(?=[\w-]{0,64}[\dA-Z])[\w-]{20,}/,
    /[srp]k_(?:live|test)_[A-Za-z0-9]{12,}/,
    /(?:whsec|npm|hf|gsk|shpat|shpss|dop_v1|lin_api|sbp|pplx|r8)_[A-Za-z0-9+/]{24,}/,
    /(?:AKIA|ASIA)[A-Z0-9]{16}/,
    /(?:xox[a-z]|xapp)-[\w-]{10,}/,
    /AIza[\w-]{30,}/,
    /(?:ya29|hvs|SG)\.[\w.-]{24,}/,
    /(?:pypi|xai|GOCSPX|AGE-SECRET-KEY)-[\w-]{24,}/,
    /eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/,
    /hooks\.slack\.com\/services\/[\w/]{20,}/,
    /discord(?:app)?\.com\/api\/webhooks\/[\w/-]{20,}/,
  ].map((pattern) => pattern.source).join("|") + ")",
  "g",
);

// A key that was cut off has no END line: then its base64 lines are all there is.
const PRIVATE_KEY =
  /-----BEGIN [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?-----(?:[\s\\"']{0,16}(?:[A-Za-z-]{4,12}: [^\n]{0,80}|[A-Za-z0-9+/=]{16,}))*(?:[\w\s\\"'+/=]{0,40}-----END [A-Z0-9 ]{0,40}-----)?/g;
const URL_PASSWORD = /(:\/\/[^\s:/@]{0,128}:)(?!\d{1,5}\/)[^\s]{1,256}(?=@)/g;
const AUTHORIZATION =
  /\b((?:bearer|authorization: {0,2}(?:basic|token)) {1,4}|cookie: {0,2}\w{1,40}=)(?=[\w.~+/=-]{0,64}[\d=])[\w.~+/=-]{12,}/gi;
const PASSWORD_FLAG =
  /(\b(?:mysql|mariadb|mysqldump)\b[^\n|;&]{0,120}? -p|\b(?:sshpass|(?:docker|podman|helm registry) login|redis-cli)\b[^\n|;&]{0,120}? -[pa] ?(?![\d]{2,5}\b)|(?: -u| --user) ['"]?[\w.@-]{1,64}:(?!\d+\b))[^\s'"$]{4,}/g;

const PASSWORD_NAME =
  /(?<![a-z])pass(?![a-z])|pass(?:word|wort|wd|phrase)|pwd|contraseña|senha|kennwort|mot de passe|пароль|密码|パスワード|secret/
    .source;
const SECRET_NAME = `${PASSWORD_NAME}|${
  /token|credentials?|(?:api|access|private|auth|signing|encryption|account|license)[_ -]?key|_key/.source
}`;
const NAMES_PASSWORD = new RegExp(PASSWORD_NAME, "i");
const ASSIGNMENT = new RegExp(
  `((?:${SECRET_NAME})(?:_\\w{1,24})?)(["'*]{0,2}(?: {0,4}(?::=|=>|[=:：]) {0,4}\\*{0,2} ?| is | ))` +
    "(\"[^\"\\n]{4,256}\"|'[^'\\n]{4,256}'|`[^`\\n]{4,256}`|[^\\s\"'`]{4,})",
  "gi",
);
const NOT_A_VALUE =
  /^(?:\$[{(A-Z_]|[<{%(/~]|\[redacted|[\w.]+[([]|\w+(?:\.\w+)+$|(?:true|false|null|none|undefined|string|number|required|optional|bytes)$)/;
// In prose a few words stand between the name and the value: "the password for staging is …".
const IN_PROSE = new RegExp(`(?:${SECRET_NAME})[^\\n]{1,80}`, "gi");
const LONE_WORD = /(?<![\w./\\+-])[A-Za-z0-9]{14,64}(?![\w/\\+-]|\.\w)/g;
const LONG_WORD = /[A-Za-z0-9!@#%^*+=]{10,}/g;

export function redact(text: string): string {
  if (text.includes("PRIVATE KEY")) text = text.replace(PRIVATE_KEY, MASK);
  if (text.includes("://")) text = text.replace(URL_PASSWORD, `$1${MASK}`);
  if (/[\w-]{18}|(?:services|webhooks)\/|eyJ/.test(text)) text = text.replace(TOKEN, MASK);
  if (/\w{14}/.test(text)) text = text.replace(LONE_WORD, (word) => looksRandom(word, false) ? MASK : word);
  if (/ -(?:[pua]|-user)/.test(text)) text = text.replace(PASSWORD_FLAG, `$1${MASK}`);
  if (!/pass|pwd|secret|token|key|bearer|cookie|authoriz|creden|senha|seña|kennw|пароль|密码|パスワード/i.test(text)) {
    return text;
  }
  return text
    .replace(AUTHORIZATION, `$1${MASK}`)
    .replace(ASSIGNMENT, maskValue)
    .replace(IN_PROSE, (words) => words.replace(LONG_WORD, (word) => looksRandom(word) ? MASK : word));
}

function maskValue(all: string, name: string, link: string, written: string, offset: number, text: string): string {
  const [, quote = "", value = "", rest = ""] = /^(["'`]?)(.*?)\1([,;.)]{0,2})$/.exec(written) ?? [];
  const isFlag = text.endsWith("--", offset);
  return !NOT_A_VALUE.test(value) && isSecret(name, link, value, quote !== "" || isFlag)
    ? name + link + MASK + rest
    : all;
}

function isSecret(name: string, link: string, value: string, isLiteral: boolean): boolean {
  const isPassword = NAMES_PASSWORD.test(name);
  const hasDigit = /\d/.test(value) && !/^[a-z]+(?:_[a-z\d]+)+$/.test(value);
  const isPlainName = /^(?:pass|_key)$/.test(name) || /_(?:id|file|path|url|name|type|length|count)$/i.test(name);
  if (isPlainName) return looksRandom(value);
  if (!/[=:：]/.test(link)) {
    return isPassword && (isLiteral || hasDigit) && value.length >= 6 ? /\D/.test(value) : looksRandom(value);
  }
  if (isPassword) return true;
  return value.length >= (link === "=" || isLiteral ? 8 : 12) &&
    (link === "=" || isLiteral || looksRandom(value) || /\d{3}/.test(value));
}

/**
 * Identifiers are made of pronounceable words. A generated string switches between lower case, upper case and digits
 * all the time. Beside a word such as "password" less evidence is enough.
 */
function looksRandom(word: string, besideName = true): boolean {
  if (word.length < 10 || /[./]\w{1,4}$/.test(word) || /^\w+(?:[_/.-]\w+){2,}$/.test(word)) return false;
  const runs = word.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const pronounceable = runs.filter((run) =>
    /^.[a-z]/.test(run) && /[aeiouy]/i.test(run) && !/[^aeiouy]{4}|q[^ul]|j[^aeiosu]/i.test(run)
  );
  const [switching, wordLike] = [runs.length / word.length, pronounceable.join("").length / word.length];
  if (besideName) return wordLike < 0.9 && switching - wordLike / 2 > 0.01 && runs.length >= 3;
  return /[a-z]/.test(word) && /[A-Z]/.test(word) && switching >= 0.25 && switching - wordLike / 2 > 0.05;
}
