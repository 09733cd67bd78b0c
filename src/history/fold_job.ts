import { confine } from "../platform/confine.ts";
import { ownAccess } from "../state/home.ts";
import { Marks } from "../state/marks.ts";
import { load } from "../state/store.ts";
import { type Card, cardFile } from "./cards.ts";
import { filesOf } from "./read.ts";
import { FOLDING_MARK, syncThread } from "./sync.ts";
import type { Job } from "../state/jobs.ts";

/** Folds a transcript that was too long for a hook. */
export const job: Job = async ([repository = "", conversation = ""], home) => {
  const card = load<Card>(cardFile(home, { repository, conversation }));
  if (!card?.transcript) return;
  confine(ownAccess(home), { read: await filesOf(card) });
  await syncThread(home, card);
  new Marks(home, conversation).delete(FOLDING_MARK);
};
