// Chooses sentences of the timeline until the room is spent. Every start runs it cold, so it keeps to plain loops.
import type { Message } from "./timeline.ts";

/** The headings of the timeline. */
const FRAME = "Earlier tasks:\nThis task:\nAfter that:\n".length;
const AGENT = "\n- Subagent: ".length;
const LABELS = {
  User: "\n- Agent: ".length,
  Agent: AGENT,
  Subagent: AGENT,
  Host: "From the host's own summary: \n".length,
};
const CUT = "…";
const GAP = `${CUT} `.length;
/** Below this a sentence of the agent's is chatter, however much room there is. */
const LEAST_WORTH = 0.03;
const PROMPT_SENTENCES = 4;

interface Candidate {
  /** The indexes of its message, and of itself in that. */
  message: number;
  index: number;
  worth: number;
  isChatter: boolean;
}

export class Selection {
  /** For each message, which sentences are chosen. */
  readonly chosen: boolean[][] = [];
  /** The best first. */
  readonly #candidates: Candidate[] = [];
  room: number;

  constructor(readonly messages: Message[], budget: number) {
    this.room = budget - (messages.length > 0 ? FRAME : 0);
    for (let message = 0; message < messages.length; message++) {
      const { worths, speaker } = messages[message]!;
      this.chosen.push([]);
      for (let index = 0; index < worths.length; index++) {
        const worth = worths[index]!;
        if (worth > 0) {
          this.#candidates.push({ message, index, worth, isChatter: speaker !== "User" && worth < LEAST_WORTH });
        }
      }
    }
    this.#candidates.sort((a, b) => b.worth - a.worth);
  }

  /** Takes the room for a part that is made elsewhere, if there is enough. */
  reserve(text: string): string {
    if (text === "" || text.length >= this.room) return "";
    this.room -= text.length + 1;
    return text;
  }

  release(text: string): void {
    if (text !== "") this.room += text.length + 1;
  }

  /** Whole if it fits. Otherwise how it begins and ends, and then its best sentences. */
  addLastReply(room: number, roomIfWhole: number): void {
    const last = this.messages.findIndex(({ isLastReply }) => isLastReply);
    if (last < 0) return;
    const { sentences } = this.messages[last]!;
    const all = this.#candidates.filter(({ message }) => message === last);
    if (sentences.reduce((sum, { text }) => sum + text.length, AGENT) <= roomIfWhole) return this.#add(all, 0);
    const saying = all.filter(({ isChatter }) => !isChatter);
    const prose = saying.filter(({ index }) => !sentences[index]!.isCode);
    const indexes = prose.map(({ index }) => index);
    const ends = [Math.min(...indexes), Math.max(...indexes)];
    this.#add([...prose.filter(({ index }) => ends.includes(index)), ...saying], this.room - room);
  }

  /** The best of every prompt, the weightiest first, and then more of each in turn. */
  addPrompts(room: number): void {
    const { messages } = this;
    const floor = this.room - room;
    const counts: number[] = [];
    const ranks: Candidate[][] = [];
    for (const candidate of this.#candidates) {
      const { message } = candidate;
      const rank = counts[message] ?? 0;
      counts[message] = rank + 1;
      if (messages[message]!.speaker === "User" && rank < PROMPT_SENTENCES) (ranks[rank] ??= []).push(candidate);
    }
    for (const rank of ranks) {
      this.#add(
        rank.sort((a, b) => messages[b.message]!.weight - messages[a.message]!.weight || b.message - a.message),
        floor,
      );
    }
  }

  addBest(room: number): void {
    this.#add(this.#candidates.filter(({ isChatter }) => !isChatter), this.room - room);
  }

  /** With room to spare, a message that is shown need not lose its slight sentences. */
  addRest(): void {
    this.#add(
      this.#candidates.filter(({ message, isChatter }) => isChatter && this.chosen[message]!.includes(true)),
      0,
    );
  }

  /** A message's chosen sentences on one line, with a mark wherever some are left out. */
  textOf(message: number): string {
    const { sentences } = this.messages[message]!;
    let joined = "";
    let isCut = false;
    for (let index = 0; index < sentences.length; index++) {
      const { text } = sentences[index]!;
      const isKept = this.chosen[message]![index] && text.trim() !== CUT;
      if (isKept) joined += isCut ? `${CUT} ${text}` : text;
      isCut = !isKept;
    }
    return isCut && joined ? joined + CUT : joined.trimEnd();
  }

  // Adds those that leave `floor` of the room. A list item comes with what introduces the list.
  #add(wanted: Candidate[], floor: number): void {
    for (let at = 0; at < wanted.length; at++) {
      const { message, index } = wanted[at]!;
      const chosen = this.chosen[message]!;
      if (chosen[index]) continue;
      const { sentences, speaker } = this.messages[message]!;
      const lead = sentences[index]!.lead ?? index;
      const needsLead = lead !== index && !chosen[lead];
      let cost = chosen.includes(true) ? 0 : LABELS[speaker];
      if (needsLead) cost += choose(chosen, lead, sentences[lead]!.text);
      cost += choose(chosen, index, sentences[index]!.text);
      if (this.room - cost >= floor) this.room -= cost;
      else chosen[index] = chosen[needsLead ? lead : index] = false;
    }
  }
}

/** Returns the characters that it adds, with the marks that it opens or closes. */
function choose(chosen: boolean[], index: number, text: string): number {
  chosen[index] = true;
  return text.length + (index > 0 && !chosen[index - 1] ? GAP : 0) - (chosen[index + 1] ? GAP : 0);
}
