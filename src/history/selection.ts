// Chooses sentences of the timeline until the room is spent.
import type { Sentence } from "./fold/sentences.ts";
import type { Message } from "./timeline.ts";

/** The headings of the timeline. */
const FRAME = "Earlier tasks:\nThis task:\nAfter that:\n".length;
const LABEL = "\n- Agent: ".length;
const SUMMARY_LABEL = "From the host's own summary: \n".length;
const CUT = "…";
const GAP = `${CUT} `.length;
/** Below this a sentence of the agent's is chatter, however much room there is. */
const LEAST_WORTH = 0.03;
const PROMPT_SENTENCES = 4;

export class Selection {
  readonly #chosen = new Map<Message, Set<number>>();
  room: number;

  constructor(readonly messages: Message[], budget: number) {
    this.room = budget - (messages.length > 0 ? FRAME : 0);
  }

  /** Takes the room for a part that is made elsewhere, if there is enough. */
  reserve(text: string): boolean {
    if (text === "" || text.length >= this.room) return false;
    this.room -= text.length + 1;
    return true;
  }

  release(text: string): void {
    if (text !== "") this.room += text.length + 1;
  }

  /** Whole if it fits. Otherwise how it begins and ends, and then its best sentences. */
  addLastReply(room: number, roomIfWhole: number): void {
    const reply = this.messages.find(({ isLastReply }) => isLastReply);
    if (!reply) return;
    const all = byWorth([reply]);
    if (costOf(reply, new Set(reply.sentences.keys())) <= roomIfWhole) return this.#addInOrder(all, this.room);
    const prose = all.filter(([, index]) => !reply.sentences[index]!.isCode && isSaying(reply, index));
    const ends = [Math.min, Math.max].map((pick) => pick(...prose.map(([, index]) => index)));
    this.#addInOrder(
      [...prose.filter(([, index]) => ends.includes(index)), ...all.filter((one) => isSaying(...one))],
      room,
    );
  }

  /** The best of every prompt, the weightiest first, and then more of each in turn. */
  addPrompts(room: number): void {
    const floor = this.room - room;
    const prompts = this.messages.filter(({ speaker }) => speaker === "User").reverse().sort((a, b) =>
      b.weight - a.weight
    );
    const ranked = prompts.map((prompt) => byWorth([prompt]));
    for (let rank = 0; rank < PROMPT_SENTENCES; rank++) {
      this.#addInOrder(ranked.flatMap((wanted) => wanted.slice(rank, rank + 1)), this.room - floor);
    }
  }

  addBest(room: number): void {
    this.#addInOrder(byWorth(this.messages).filter((one) => isSaying(...one)), room);
  }

  textOf(message: Message): string {
    const chosen = this.#chosen.get(message);
    return chosen ? joinSentences(message.sentences, (index) => chosen.has(index)) : "";
  }

  /** The messages with only what was chosen, from which a later selection for no more room is quick to make. */
  narrowed(): Message[] {
    return this.messages.flatMap((message) => {
      const chosen = this.#chosen.get(message);
      if (message.isLastReply || !chosen) return message.isLastReply ? message : [];
      // One empty sentence stands for each run of those left out.
      const kept = [...message.sentences.keys()].filter((index) =>
        chosen.has(index) || index === 0 || chosen.has(index - 1)
      );
      const sentences = kept.map((index): Sentence => {
        const { lead, ...sentence } = message.sentences[index]!;
        return chosen.has(index) ? { ...sentence, lead: lead && kept.indexOf(lead) } : { ...sentence, text: "" };
      });
      return { ...message, sentences, worths: kept.map((index) => chosen.has(index) ? message.worths[index]! : 0) };
    });
  }

  #addInOrder(wanted: [Message, number][], room: number): void {
    const floor = this.room - room;
    for (const [message, index] of wanted) {
      const chosen = this.#chosen.get(message) ?? new Set();
      if (chosen.has(index)) continue;
      const next = new Set([...chosen, index, message.sentences[index]!.lead ?? index]);
      const cost = costOf(message, next) - costOf(message, chosen);
      if (this.room - cost < floor) continue;
      this.room -= cost;
      this.#chosen.set(message, next);
    }
  }
}

/** The chosen sentences on one line, with a mark wherever some are left out. */
function joinSentences(sentences: Sentence[], isChosen: (index: number) => boolean): string {
  let joined = "";
  let isCut = false;
  for (const [index, { text }] of sentences.entries()) {
    const isKept = isChosen(index) && text.trim() !== CUT;
    if (isKept) joined += isCut ? `${CUT} ${text}` : text;
    isCut = !isKept;
  }
  return isCut && joined ? joined + CUT : joined.trimEnd();
}

function byWorth(messages: Message[]): [Message, number][] {
  return messages.flatMap((message) => message.worths.map((_, index): [Message, number] => [message, index]))
    .filter(([{ worths }, index]) => worths[index]! > 0)
    .sort(([a, first], [b, second]) => b.worths[second]! - a.worths[first]!);
}

function isSaying({ speaker, worths }: Message, index: number): boolean {
  return speaker === "User" || worths[index]! >= LEAST_WORTH;
}

function costOf({ sentences, speaker }: Message, chosen: Set<number>): number {
  if (chosen.size === 0) return 0;
  let cost = speaker === "Host" ? SUMMARY_LABEL : speaker === "User" ? LABEL : LABEL + 3;
  for (const index of chosen) cost += sentences[index]!.text.length + (index > 0 && !chosen.has(index - 1) ? GAP : 0);
  return cost;
}
