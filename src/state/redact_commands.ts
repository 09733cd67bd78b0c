// Passwords on command lines. A short option means a password only for some programs, so each has its row.

/** One shell word in any quoting. Inside another string its quotes may be escaped, or its end a stray quote. */
const WORD = String.raw`(?:\$?'[^'\n]{0,256}'|\\"[^"\n]{0,256}\\"|` +
  String.raw`"(?:[^"\\\n]|\\.){0,256}"|\\[^\n"]|[^\s'"\\\x60|;&]){1,256}`;
/** The rest of one command, which a backslash may continue on the next line. */
const BETWEEN = String.raw`(?:[^\n|;&]|\\\r?\n){0,240}?`;
const OPERAND = String.raw`[^\s|;&-][^\s|;&]{0,128} +`;

/** Programs, and what comes right before the password. Both are patterns. */
const PASSWORD_AFTER: [programs: string, lead: string][] = [
  // With a space, mysql takes the next word for a database, unless quotes show what the writer meant.
  ["mysql\\w*|mariadb[\\w-]*|mycli|mydumper|xtrabackup|7z[ar]?|(?:un)?rar", " -h?p(?: (?=['\"]))?(?! )"],
  ["mysqladmin", " password +"],
  [
    "(?:docker|podman|nerdctl|buildah|skopeo|oras|crane|registry|az|oc|cf|fly|vault|argocd) (?:auth )?login",
    " -p[ =]*",
  ],
  ["az (?:sql|postgres|mysql|acr)|cf create-user", " -p[ =]*"],
  ["mongo(?:sh|dump|restore|export|import|stat|top)?|cqlsh|cypher-shell|influx|twine|jf|rabbitmqadmin", " -p[ =]*"],
  ["security (?:(?:unlock|create)-keychain|set-key-partition-list)|rdesktop|useradd|usermod", " -p +"],
  ["sqlcmd|bcp|osql|isql|tsql|mssql-cli|mosquitto_\\w+|ipmitool|(?:un)?zip|security import", " -P *"],
  ["(?:redis|valkey|keydb)-(?:cli|benchmark)", " (?:-a *|(?:AUTH|auth|requirepass) +)"],
  ["ldap(?:search|add|modify|delete|whoami|passwd)|security add-\\w+-password", " -w *"],
  ["openssl (?:enc|aes[\\w-]*)", " -k +"],
  ["ssh-keygen", " -[NP] *"],
  ["plink|pscp|psftp|putty", " -pw +"],
  ["xfreerdp\\d?|cmdkey", " /p(?:ass)?:"],
  ["smbclient|rpcclient|smbget", " (?:-U *|--user[ =])['\"]?[^\\s%]{1,64}%"],
  ["lftp", " -u +[^\\s,]{1,64},"],
  ["sqlplus|expdp|impdp|rman", " \\w{1,64}/(?=[^\\s@/]+(?:[@\\s]|$))"],
  ["htpasswd", ` -(?=\\w*b)(?:\\w*n\\w* +|[^n\\W]+ +${OPERAND})${OPERAND}`],
  ["rabbitmqctl", ` (?:add_user|change_password|authenticate_user) +${OPERAND}`],
  ["nmcli", " (?:password|wifi-sec\\.psk) +"],
];

/** What comes right before a password, whatever the program. */
const LEADS = [
  "\\bsshpass +(?:-[ve] +)?-p *",
  `\\bnet user +${OPERAND}(?![/*])`,
  " -pass(?:in|out|word)? +pass:",
  "(?<![\\w-])--?(?:[a-z]{1,16}-){0,3}(?<!no-|ask-|prompt-|skip-)(?:password|passwd|passphrase|pass|pwd|secret|" +
  "(?:src|dest)?(?:store|key)pass|requirepass|Password)(?:=| +(?!-))",
  "\\b(?:IDENTIFIED|identified) (?:(?:WITH|with) \\w+ )?(?:BY|by) +(?=\\\\?['\"])",
  "\\bConvertTo-SecureString +(?:-String +)?(?=['\"])",
];
const USER_AND_PASSWORD = "(?: -[uaU] ?| --(?:user|auth|proxy-user|(?:src-|dest-)?creds)[ =])";
const READS_PASSWORD = String.raw` *\| *(?:sudo -S\b|(?:sudo )?chpasswd\b|[^\n|;&]{0,160} --(?:password-)?stdin\b)`;

/** A variable, a placeholder, a path or a port. */
const NO_PASSWORD =
  /^(?:\\?"?\$[{(]|\\?"?\$[A-Za-z_]\w*\\?"?$|['"]?(?:<|\[redacted|\{\{|\*{3}|\.{3}|…)|['"]{0,2}$|~?\/|\d{2,5}(?::\d+)?$)/;
const PROSE = /^(?:flag|option|argument|parameter|is|or|and|to|for|in|on|with|the|as|via|instead)[.,]?$/;

let patterns: { program: RegExp; rows: [RegExp, string][]; lead: RegExp } | undefined;

export function redactCommands(text: string, mask: string): string {
  if (
    !/ -[a-zA-Z-]|^-|sqlplus|..pdp|rman |ctl |mcli |admin |-cli |net user| \/p|IDENTIFIED|identified|SecureS|chpasswd/
      .test(text)
  ) {
    return text;
  }
  patterns ??= {
    program: new RegExp(`\\b(?:${PASSWORD_AFTER.map(([programs]) => programs).join("|")})\\b`, "g"),
    rows: PASSWORD_AFTER.map(([programs, lead]) => [
      new RegExp(`^(?:${programs})$`),
      `(\\b(?:${programs})\\b${BETWEEN}${lead})(${WORD})`,
    ]),
    lead: new RegExp(`(${LEADS.join("|")})(${WORD})`, "g"),
  };
  const masked = (all: string, lead: string, word: string) =>
    NO_PASSWORD.test(word) || PROSE.test(word) ? all : lead + mask;

  const named = [...new Set(text.match(patterns.program))];
  for (const [programs, source] of patterns.rows) {
    if (named.some((name) => programs.test(name))) text = text.replace(new RegExp(source, "g"), masked);
  }
  if (text.includes(":")) {
    const pair =
      `(${USER_AND_PASSWORD}(?:(['"])[^\\s:'"]{1,64}:|[\\w.@$-]{1,64}:))((?<=['"][^\\s:'"]{1,64}:)[^\\n]{4,128}?(?=\\2)|${WORD})`;
    text = text.replace(
      new RegExp(pair, "g"),
      (all, lead: string, _, word: string) => word.length < 4 ? all : masked(all, lead, word),
    );
  }
  if (/sudo -S|chpasswd|password-stdin|passwd --stdin/.test(text)) {
    text = text.replace(
      new RegExp(`(\\b(?:echo|printf) +(?:-n +|'?%s'? +)?)(${WORD})(?=${READS_PASSWORD})`, "g"),
      masked,
    );
  }
  return text.replace(patterns.lead, masked);
}
