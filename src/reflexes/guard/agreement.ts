// Whether a prompt clearly agrees to what the agent has just asked. Doubt counts as no.

/** Named in every refusal, so that it serves in any language. */
export const CONSENT_WORD = "confirm";

const LONGEST = 400;

/** These agree whatever follows, unless it takes something back. */
const YES = "yes|yeah|yep|yup|approved|confirmed|agreed|i agree|i approve|i confirm|absolutely|of course|" +
  "go for it|do it|run it|ja|oui|sí|sì|sim|tak|evet|да|так|はい|是的|同意|确认|確認|네|예";
/** These also open prompts about something else, as in "ok, now the tests", so only more assent may follow. */
const WEAK_YES = `${CONSENT_WORD}|y|ok|okay|sure|fine|alright|all right|go ahead|go|proceed|approve|please do|` +
  "sounds good|lgtm|that's fine|it's fine|si|vale|d'accord|давай|хорошо|ок|好的|好|是|可以|いいよ|お願いします";
const COURTESY = "please|thanks|thank you|then|now|and|just|again|anyway|with it|with that|that";
const DO_IT = "(?:do|run|drop|delete|remove|reset|discard|wipe|erase|clean|push|force[- ]push|destroy|overwrite)" +
  "(?: (?:it|them|that|those|this|these|all|everything|the command))+";

/** Negative in form only. */
const NO_OBJECTION = "no (?:problem|worries|longer needed)|not needed|(?:don't|dont|do not) (?:need|want) " +
  "(?:it|them|those|these|that)(?= *(?:$|[.,!]|any ?more))|(?:don't|dont|do not) (?:care|mind)";
const TAKES_BACK =
  "no|nope|nah|not|never|nothing|none|neither|cannot|[a-z]+n't|dont|wont|cant|stop|wait|hold|hang on|" +
  "cancel|abort|skip|avoid|forget|scratch that|nevermind|kidding|actually|but|however|though|although|except|" +
  "apart|only|instead|rather|unless|if|once|when|until|provided|as long as|first|before|after|later|tomorrow|" +
  "without|keep|leave|spare|use|try|maybe|perhaps|different|differently|another|other|else|dry[- ]run|" +
  "nein|nicht|kein[a-z]*|aber|außer|nur|warte|erst|zuerst|vorher|statt|non|ne|pas|mais|sauf|attends|d'abord|avant|" +
  "pero|excepto|solo|sólo|espera|primero|antes|não|nao|mas|exceto|primeiro|ma|tranne|aspetta|prima|" +
  "niet|nee|maar|nie|ale|hayır|ama|değil|нет|не|ні|но|але|кроме|только|стоп|подожди|погоди|сначала|если|вместо";
const TAKES_BACK_UNSPACED =
  /[?？¿不别別但除先等勿]|ない|ません|でも|けど|ただし|待|やめ|前に|以外|いいえ|아니|말고|지만|마세요|하지|먼저/;

// `\b` knows only ASCII, and Chinese and Japanese put no space between words.
const LETTER = "[a-zà-ÿā-žа-яёіїєґ0-9'_]";
const words = (list: string) => `(?<!${LETTER})(?:${list})(?!${LETTER})`;

export function isAgreement(prompt: string): boolean {
  if (prompt.length > LONGEST) return false;
  const text = prompt.normalize("NFC").toLowerCase().replaceAll("’", "'").replace(/\s+/g, " ")
    .replace(/^[ "'`*“«¡]+(?:please )?|^please (?!do\b)|["'`*”» ]+$/g, "")
    .replace(new RegExp(words(NO_OBJECTION), "g"), "");
  if (new RegExp(words(TAKES_BACK)).test(text) || TAKES_BACK_UNSPACED.test(text)) return false;
  if (new RegExp(`^${words(YES)}`).test(text)) return true;
  const rest = text.replace(new RegExp(words(`${YES}|${WEAK_YES}|${DO_IT}|${COURTESY}`), "g"), "");
  const isAllAssent = /^[ ,.!;:。，、！👍—–-]*$/u.test(rest.replace(/\b(?:it|them|all)\b/g, ""));
  return isAllAssent && new RegExp(`^${words(`${WEAK_YES}|${DO_IT}`)}`).test(text);
}
