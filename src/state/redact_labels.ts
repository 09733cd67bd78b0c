// Secrets that a name or a label gives away: `DB_PASSWORD=…`, `"token": "…"`, "the password for staging is …".

const PASSWORD_LABELS = "pass(?:word|wort|wd|phrase|code|ord)|pwd|kennwort|wachtwoord|lösenord|adgangskode|salasana|" +
  "contrase[ñn]a|senha|palavra-passe|mot de passe|(?<![a-z])mdp(?![a-z])|parola d'ordine|hasło|heslo|jelszó|şifre|" +
  "parola(?![a-z])|kata sandi|mật khẩu|парол[ьяюеи]м?|κωδικός|סיסמה|كلمة (?:المرور|السر)|رمز عبور|पासवर्ड|รหัสผ่าน|" +
  "密码|密碼|口令|パスワード|暗証番号|비밀번호|비번|암호";
const PASSWORD_NAME = `(?<![a-z])pass(?![a-z])|${PASSWORD_LABELS}|secret`;
const SECRET_NAME = `${PASSWORD_NAME}|token|credentials?|` +
  "(?:api|access|private|auth|signing|encryption|account|license)[_ -]?key|_key";

const NAMES_SECRET = new RegExp(SECRET_NAME, "i");
const NAMES_PASSWORD = new RegExp(PASSWORD_NAME, "i");
const ASSIGNMENT = new RegExp(
  `(${SECRET_NAME})(_\\w{1,24})?((?:\\\\?["']|\\*{1,2})?(?: {0,4}(?::=|=>|[=:：]) {0,4}\\*{0,2} ?| is | |>(?=[^<\\s]+</)))` +
    '(\\\\"[^"\\n]{4,256}"|"[^"\\n]{4,256}"|\'[^\'\\n]{4,256}\'|`[^`\\n]{4,256}`|[^\\s"\'`<]{4,})',
  "gi",
);
const NOT_A_VALUE = new RegExp(
  String.raw`^(?:\$[{(A-Z_]|[<{%(/~[&]|[\w.:]+[([<]|\w+(?:\.\w+)+$|[a-z]+://|your[-_ ]|.*(?:\.{3}|…)$|\*+$|` +
    "(?:true|false|null|none|None|undefined|string|String|number|required|optional|bytes)$)",
);
/** After a secret's name these only say which one it is. Any other ending makes it a fact about one: `token_budget`. */
const WHICH_ONE = /^(?:_(?:prod\w*|dev\w*|test|stag\w+|live|local|old|new|\d+|value|secret|key|base|admin|root|db))*$/i;
const FACT_ABOUT =
  /_(?:id|file|path|ur[li]|name|type|len\w*|count|m(?:in|ax)\w*|policy|reset\w*|expir\w+|field|rate)$/i;

// In prose a few words stand between the label and the value.
const AFTER_SECRET_NAME = new RegExp(`(?:${SECRET_NAME})(?![\\w-]{0,24}/)[^\\n]{1,80}`, "gi");
const AFTER_PASSWORD_LABEL = new RegExp(
  `(?:${PASSWORD_LABELS})(?![\\w./(-])(?:[^\\n]{0,60}[:：]\\s{1,8})?[^\\n]{1,80}`,
  "gi",
);
const LONG_WORD = /(?<![A-Za-z0-9!@#%^*+=/]|(?:sha|hash|commit|blob|id)\W{1,4})[A-Za-z0-9!@#%^*+=]{10,}/gi;
/** As people make them up: a word, then digits or signs. */
const MADE_UP =
  /(?<![\w./\\@#$%-])(?=[\w!@#$%^&*+?-]{8})[A-Za-z][A-Za-z!@#$%^&*+?_-]{2,32}\d[\w!@#$%^&*+?-]{0,32}(?![\w/(]|\.\w)/g;
const TECHNICAL =
  /^(?:argon|pbkdf|[bs]crypt|sha|hmac|aes|base|utf|oauth|rfc|iso|cve|test[A-Z_]|python|postgres|windows)|^[a-z]+[_-]\w/i;
/** "Password for the test database: swordfish" */
const LAST_WORD =
  /^(\S+(?: \S+){0,2} (?:for|für|pour|para|per|voor|dla|для|от|к|of|de|du|do|da|del) [^\n:：]{1,48}[:：] ?)(\S{6,64})(?=\s*$)/;

export function redactLabelled(text: string, mask: string): string {
  if (!NAMES_SECRET.test(text)) return text;
  return text
    .replace(ASSIGNMENT, (all, name: string, ending = "", link: string, written: string, offset: number) => {
      const [, quote = "", value = "", rest = ""] = /^(\\"|["'`]?)(.*?)\1([,;.)]{0,2})$/.exec(written) ?? [];
      const before = text.slice(Math.max(0, offset - 24), offset);
      const isLiteral = quote !== "" || before.endsWith("--") || link.endsWith(">");
      const isMasked = !NOT_A_VALUE.test(value) && isSecret({ before, name, ending, link, value, isLiteral });
      return isMasked ? name + ending + link + mask + rest : all;
    })
    .replace(AFTER_PASSWORD_LABEL, (words) =>
      words.includes(mask) ? words : words
        .replace(LAST_WORD, (all, label: string, value: string) => NOT_A_VALUE.test(value) ? all : label + mask)
        .replace(MADE_UP, (word) => TECHNICAL.test(word) ? word : mask))
    .replace(
      AFTER_SECRET_NAME,
      (words) =>
        words.replace(LONG_WORD, (word) => looksRandom(word) && !/^Test[A-Z]|@[\da-f]{40}$/.test(word) ? mask : word),
    );
}

interface Assignment {
  before: string;
  name: string;
  ending: string;
  link: string;
  value: string;
  isLiteral: boolean;
}

function isSecret({ before, name, ending, link, value, isLiteral }: Assignment): boolean {
  const hasDigit = /\d/.test(value) && !/^[a-z]+(?:_[a-z\d]+)+$/.test(value);
  const isAssigned = /[=:：>]/.test(link);
  const isMixed = hasDigit && /[a-z]/i.test(value) && value.length >= 6 && !TECHNICAL.test(value);
  if (/^pass$/i.test(name)) {
    // Mostly the verb, or a test's result. As a name it stands in `DB_PASS` or `pass=`.
    const isName = link === "=" || before.endsWith("_") || (name === "pass" && isLiteral && !/[\w?] '?$/.test(before));
    return isAssigned && WHICH_ONE.test(ending) && (isName || (isMixed && !/[\s#]/.test(value)));
  }
  const isPassword = NAMES_PASSWORD.test(name);
  if (FACT_ABOUT.test(ending) || (!isPassword && !WHICH_ONE.test(ending))) return looksRandom(value) && isMixed;
  if (/^_key$/i.test(name)) return looksRandom(value) || (link === "=" && isMixed && value.length >= 8);
  if (!isAssigned) {
    return isPassword && (isLiteral || hasDigit) && value.length >= 6 ? /\D/.test(value) : looksRandom(value);
  }
  if (isPassword) return true;
  if (/^[\d_,]+000$/.test(value)) return false; // A round number is an amount of tokens.
  return value.length >= (link === "=" || isLiteral ? 8 : 12) &&
    (link === "=" || isLiteral || looksRandom(value) || /\d{3}/.test(value));
}

/**
 * Identifiers are made of pronounceable words. A generated string switches between lower case, upper case and digits
 * all the time. Beside a word such as "password" less evidence is enough.
 */
export function looksRandom(word: string, besideName = true): boolean {
  if (word.length < 10 || /[./]\w{1,4}$/.test(word) || /^\w+(?:[_/.-]\w+){2,}$/.test(word)) return false;
  const runs = word.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const pronounceable = runs.filter((run) =>
    /^.[a-z]/.test(run) && /[aeiouy]/i.test(run) && !/[^aeiouy]{4}|q[^ul]|j[^aeiosu]/i.test(run)
  );
  const [switching, wordLike] = [runs.length / word.length, pronounceable.join("").length / word.length];
  if (besideName) return wordLike < 0.9 && switching - wordLike / 2 > 0.01 && runs.length >= 3;
  return /[a-z]/.test(word) && /[A-Z]/.test(word) && switching >= 0.25 && switching - wordLike / 2 > 0.05;
}
