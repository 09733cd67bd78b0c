// Runs before text is shortened or stored. Every pattern starts at a literal or a word boundary and bounds what it
// may retry, so the time is linear in the text.
import { redactCommands } from "./redact_commands.ts";
import { looksRandom, redactLabelled } from "./redact_labels.ts";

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
const URL_PASSWORD = /(:\/\/[^\s:/@]{0,128}:)(?!\d{1,5}\/|<|\$[{(A-Z])[^\s]{1,256}(?=@)/g;
const AUTHORIZATION =
  /\b((?:bearer|authorization: {0,2}(?:basic|token)) {1,4}|cookie: {0,2}\w{1,40}=)(?=[\w.~+/=-]{0,64}[\d=])[\w.~+/=-]{12,}/gi;
const LONE_WORD = /(?<![\w./\\+-]|"(?:node_)?id": ?")[A-Za-z0-9]{14,64}(?![\w/\\+-]|\.\w)/g;

export function redact(text: string): string {
  if (text.includes("PRIVATE KEY")) text = text.replace(PRIVATE_KEY, MASK);
  if (text.includes("://")) text = text.replace(URL_PASSWORD, `$1${MASK}`);
  if (/[\w-]{18}|(?:services|webhooks)\/|eyJ/.test(text)) text = text.replace(TOKEN, MASK);
  if (/\w{14}/.test(text)) text = text.replace(LONE_WORD, (word) => looksRandom(word, false) ? MASK : word);
  if (/bearer|cookie|authoriz/i.test(text)) text = text.replace(AUTHORIZATION, `$1${MASK}`);
  return redactLabelled(redactCommands(text, MASK), MASK);
}
