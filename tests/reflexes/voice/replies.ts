// Seeded replies in two voices, with as much variety within each as a working day has.
import { seeded } from "../../support/secrets.ts";

const PLAIN = [
  "Fixed.",
  "The test fails because the cache key ignores the locale.",
  "I moved the check into the parser and removed the flag.",
  "Two callers still pass null; both are in the importer.",
  "That will not work: the lock is held across the await.",
  "Do you want the old format kept?",
  "All 212 tests pass.",
  "The migration is reversible, but it rewrites the whole table, so run it outside working hours.",
  "It is probably the proxy.",
  "Changes:\n- a retry on timeout\n- a log line for each attempt\n",
  "Run this:\n```sh\necho 'Great question!'\n```\n",
  "Your branch is three commits behind.",
];
const GUSHING = [
  "Thanks so much for flagging this!",
  "I am really happy to help with this wonderful project! 🎉",
  "I think this might possibly be caused by the cache, and I apologize for any confusion!",
  "Please feel free to let me know if there is anything else!",
  "Amazing, everything works now! 🚀",
];

function voice(sentences) {
  return (count, seed = "replies") => {
    const random = seeded(seed);
    const pick = () => sentences[Math.floor(random() * sentences.length)];
    return Array.from({ length: count }, () => Array.from({ length: 1 + random() ** 2 * 9 }, pick).join(" "));
  };
}

export const plain = voice(PLAIN);
export const gushing = voice(GUSHING);
