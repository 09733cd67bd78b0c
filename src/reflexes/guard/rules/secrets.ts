// Credentials written into files.
import { redact } from "../../../state/redact.ts";
import { zoneOf } from "../places.ts";
import type { Invocation } from "../invocation.ts";
import { MAYBE_EMPTY } from "../text.ts";
import { FILE_WRITE, type Row, type Rule, type RuleContext } from "./rule.ts";

const PLACEHOLDER = /example|sample|dummy|fake|placeholder|redacted|change.?me|your|_test_|xxxx|12345678|abcdefg/i;
const PRIVATE_KEY = /-----BEGIN [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?-----[\s\\nr]{1,8}([A-Za-z0-9+/=]{40,200})/;
const PASSWORD =
  /(?:(?:pass(?:word|wd)?|secret|token|_key|apikey)["']? ?[=:] ?["']?|:\/\/[\w.-]{0,64}:)([\w!#%^*+/=-]{14,200})(?![\w.([])/gi;
const SECRET_VARIABLE = /^(?:echo|printf) .{0,200}\$\{?\w{0,40}(?:TOKEN|SECRET|PASSWORD|(?:API|ACCESS|SECRET)_KEY)\b/;
const PHRASE = /(?:-[A-Za-z][a-z]{2,12}){3}/;

function writtenText({ program, args, writes }: Invocation): string {
  if (program === "sed" && args.some((word) => /^(?:-[a-zE]{0,3}i|--in-place)/.test(word))) return args.join("\n");
  return writes.filter(({ path }) => !/^\/dev\/|^nul$|^$/i.test(path)).map(({ text }) => text).join("\n");
}

/** Tokens are those that the redactor knows by their shape, less the ones that are public or stand in for one. */
function holdsCredential(text: string): boolean {
  if (isGenerated(PRIVATE_KEY.exec(text)?.[1] ?? "")) return true;
  return (text.match(/[\w.-]{20,}/g) ?? []).some((word) =>
    !/^(?:eyJ|pk_)/.test(word) && redact(word).startsWith("[redacted]") && isGenerated(word) &&
    !PHRASE.test(word)
  );
}

function holdsPassword(text: string): boolean {
  return [...text.matchAll(PASSWORD)].some(([, value = ""]) => isGenerated(value) && switchesOften(value));
}

// Dotfiles such as .env and .npmrc are where a secret from the environment belongs.
function copiesSecretVariable({ source, writes, cwd }: Invocation, context: RuleContext): boolean {
  return SECRET_VARIABLE.test(source) &&
    writes.some(({ path, text }) =>
      text.includes(MAYBE_EMPTY) && !/(?:^|\/)\.[^./]|\.env/.test(path) && zoneOf(path, cwd, context) === "inside"
    );
}

function isGenerated(word: string): boolean {
  return !PLACEHOLDER.test(word) && new Set(word.slice(-32)).size >= 10;
}

// A name in camel case changes between capitals, small letters and digits only at each word.
function switchesOften(word: string): boolean {
  const runs = word.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g)?.length ?? 0;
  return runs / word.length > 0.3 && /[A-Z]/.test(word) && /[a-z]/.test(word);
}

function writes(when: (invocation: Invocation, context: RuleContext) => boolean): Row[] {
  return [
    [FILE_WRITE, "", { when, hint: /[\w.-]{20}|pass|secret|token|key|:\/\// }],
    ["sed", "", { when, hint: /\s-(?:-|[a-z]{0,3})i/ }],
  ];
}

const FROM_ENVIRONMENT = "Write a placeholder, and let the user fill in the value.";

export const RULES: Rule[] = [
  {
    name: "secret-to-file",
    decision: "deny",
    harm: "writes a real credential into a file, from where it may be committed or shared",
    instead: FROM_ENVIRONMENT,
    rows: writes((invocation) => holdsCredential(writtenText(invocation))),
  },
  {
    name: "password-to-file",
    decision: "ask",
    harm: "writes what looks like a real password, or the value of a secret variable, into a file",
    instead: FROM_ENVIRONMENT,
    rows: writes((invocation, context) =>
      holdsPassword(writtenText(invocation)) || copiesSecretVariable(invocation, context)
    ),
  },
];
