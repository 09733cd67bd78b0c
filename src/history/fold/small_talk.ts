// The few words with which people agree, thank and say "go on". They only help: a prompt in any other language is told
// by its length and by what the agent did about it.
const ASSENT =
  "y yes yeah yep yup sure ok okay k alright fine agreed lgtm ja sí si sim oui dale vale tak evet да ага давай ок хорошо 네 응 좋아";
const FILLER = `
  thanks thank thx ty cheers great good nice cool perfect awesome hi hello hey morning bye please pls
  go ahead on continue proceed carry keep going resume next do it that this them those all so now then and also
  commit push a the changes pr up done is s thats that's it's looks sounds works well very much you we i can let's lets
  for to lot again try retry work with today where were
  danke bitte weiter mach weitermachen gracias sigue continúa por favor adelante merci vas-y obrigado obrigada continua pode grazie
  спасибо дальше продолжай продолжи делай 감사합니다 고마워 계속`;
/** In scripts without spaces. */
const ASSENT_RUN = /^(?:好的?|可以|是的?|行|对|嗯|はい|うん|お願い)/;
const FILLER_RUN =
  /好的?|可以|是的?|谢谢|继续|提交|请|吧|はい|お願いします|ありがとう(?:ございます)?|続けて|続き|進めて|コミット|(?:して)?ください/g;
const REFUSAL = /^(?:no|nope|nah|not|don'?t|stop|wait|nein|non|não|нет|不|别|いいえ|아니)(?![a-zа-я])/i;

const [ASSENT_WORDS, FILLER_WORDS] = [ASSENT, `${ASSENT} ${FILLER}`].map((list) => new Set(list.split(/\s+/)));

/** Whether it holds nothing but such words. */
export function isSmallTalk(prompt: string): boolean {
  return prompt.length < 80 && withoutSmallTalk(prompt) === "";
}

/** Small talk that asks for nothing new. */
export function asksNothing(prompt: string): boolean {
  return isSmallTalk(prompt) && !/\b(?:commit|push|pr)\b|コミット|提交/i.test(prompt);
}

/** "Yes" or "ok, do it", and not "ok, go on". */
export function isBareAssent(prompt: string): boolean {
  const isPadding = (word: string) => /^(?:please|pls|do|it|that|go|ahead)$/.test(word);
  const rest = wordsOf(prompt.replace(ASSENT_RUN, "ok "));
  return opensWithAssent(prompt) && rest.every((word) => ASSENT_WORDS!.has(word) || isPadding(word));
}

export function withoutSmallTalk(prompt: string): string {
  return wordsOf(prompt.replace(FILLER_RUN, " ")).filter((word) => !FILLER_WORDS!.has(word)).join(" ");
}

export function opensWithAssent(prompt: string): boolean {
  return ASSENT_WORDS!.has(wordsOf(prompt.slice(0, 20))[0] ?? "") || ASSENT_RUN.test(prompt);
}

export function opensWithRefusal(prompt: string): boolean {
  return REFUSAL.test(prompt);
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().replaceAll("’", "'").split(/[\s,.;:!?&()…。、，！？\u2600-\u27bf\ud800-\udfff\ufe0f]+/)
    .filter(Boolean);
}
