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
const URL_PASSWORD = /(:\/\/[^\s:/@]{0,128}:)[^\s/]{1,256}(?=@)/g;
const AUTHORIZATION =
  /\b((?:bearer|authorization: {0,2}(?:basic|token)) {1,4})(?=[\w.~+/=-]{0,64}[\d=])[\w.~+/=-]{12,}/gi;
const PASSWORD_FLAG =
  /(\b(?:mysql|mariadb|mysqldump)\b[^\n|;&]{0,120}? -p|\bsshpass -p ?|(?: -u| --user) ['"]?[\w.@-]{1,64}:(?!\d+\b))[^\s'"$]{4,}/g;

const SECRET_NAME =
  /pass(?:word|wort|wd|phrase)?|pwd|contraseña|senha|kennwort|mot de passe|пароль|密码|パスワード|secret|token|credentials?|(?:api|access|private|secret|auth|signing|encryption|account|license)[_ -]?key|_key/
    .source;
const ASSIGNMENT = new RegExp(
  `((?:${SECRET_NAME})["']?(?: {0,4}(?::=|=>|[=:：]) {0,4}| ))("[^"\\n]{4,256}"|'[^'\\n]{4,256}'|[^\\s"'\`,;&]{4,})`,
  "gi",
);
// In prose a few words stand between the name and the value: "the password for staging is …".
const IN_PROSE = new RegExp(`(?:${SECRET_NAME})[^\\n]{1,80}`, "gi");
const LONE_WORD = /(?<![\w./\\+-])[A-Za-z0-9]{14,64}(?![\w/\\+-]|\.\w)/g;
const LONG_WORD = /[A-Za-z0-9!@#%^*+=]{10,}/g;

export function redact(text: string): string {
  if (text.includes("PRIVATE KEY")) text = text.replace(PRIVATE_KEY, MASK);
  if (text.includes("://")) text = text.replace(URL_PASSWORD, `$1${MASK}`);
  if (/[\w-]{18}|(?:services|webhooks)\/|eyJ/.test(text)) text = text.replace(TOKEN, MASK);
  if (/\w{14}/.test(text)) text = text.replace(LONE_WORD, (word) => looksRandom(word, false) ? MASK : word);
  if (/ -(?:p|u|-user)/.test(text)) text = text.replace(PASSWORD_FLAG, `$1${MASK}`);
  if (!/pass|pwd|secret|token|key|bearer|authoriz|creden|senha|seña|kennw|пароль|密码|パスワード/i.test(text)) {
    return text;
  }
  return text
    .replace(AUTHORIZATION, `$1${MASK}`)
    .replace(ASSIGNMENT, (all, name: string, value: string) => isSecretValue(name, value) ? name + MASK : all)
    .replace(IN_PROSE, (words) => words.replace(LONG_WORD, (word) => looksRandom(word) ? MASK : word));
}

function isSecretValue(name: string, value: string): boolean {
  const bare = value.replace(/^["']|["']$/g, "");
  if (/^(?:[$<{%(]|\[redacted|[\w.]+[([])/.test(bare)) return false; // A variable, a placeholder or a call.
  if (!/[=:：]/.test(name)) return looksRandom(bare);
  const namesPassword = !/token|key|credential/i.test(name) && !/pass["']? *:/i.test(name);
  const literal = bare !== value || name.endsWith("=");
  if (namesPassword && literal) return !/^(?:true|false|null|none|\/.*)$/i.test(bare);
  return bare.length >= (namesPassword ? 6 : 12) && /[A-Za-z]/.test(bare) && (/\d/.test(bare) || looksRandom(bare));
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
