import type { Quote } from "../../core/entry.ts";

/** One sentence, quoted. Those of one message share its `offset`. */
export interface Passage extends Quote {
  /** `pasted` is a line of a log in a prompt; the last three are the agent's. */
  role: "user" | "pasted" | "decision" | "dead-end" | "finding";
  turn: number;
  /** Its place in the message, so that a gap between two quoted sentences can be shown. */
  index: number;
  weight: number;
  lead?: string;
  /** Set on the sentences of a reply's last paragraph, where agents say what comes next. */
  closing?: true;
}

const LIMIT = 260;
const KEPT = 200;
const RECENT_TURNS = 2;
const NEARBY = 12;
/** The agent's sentences lose this much weight over a hundred turns; the user's stand. */
const AGEING = 1;

export function isAgents({ role }: Passage): boolean {
  return role !== "user" && role !== "pasted";
}

/** A sentence that was said before counts once, where it was said last, and keeps the higher weight. */
export function addPassages(passages: Passage[], added: Passage[], spared: (passage: Passage) => boolean): Passage[] {
  const fresh = new Map(added.map((passage) => [passage.text, passage]));
  // An agent's running commentary repeats itself with only a number changed.
  const outline = ({ role, text }: Passage) => role === "user" ? text : text.replace(/\d+/g, "0");
  const outlines = added.map(outline);
  const kept = passages.filter((old, index) => {
    if (
      old.role !== "user" && passages.length - index <= NEARBY && !fresh.has(old.text) &&
      outlines.includes(outline(old))
    ) return false;
    const again = fresh.get(old.text);
    if (!again) return true;
    // The agent repeating the user does not make the words its own.
    if (old.role === "user" && (again.role !== "user" || old.weight >= again.weight)) return fresh.delete(old.text);
    return false;
  });
  const all = [...kept, ...fresh.values()];
  return all.length > LIMIT ? thin(all, spared) : all;
}

function thin(passages: Passage[], spared: (passage: Passage) => boolean): Passage[] {
  const latest = passages.at(-1)!;
  const worth = (passage: Passage, index: number) => {
    const age = latest.turn - passage.turn;
    const isRecent = age < RECENT_TURNS && passages.length - index < KEPT / 4;
    return passage.weight + (isRecent || spared(passage) ? 100 : 0) -
      (passage.role === "user" ? 0 : AGEING * Math.min(age / 100, 1));
  };
  const ranked = passages.map((passage, index) => ({ index, worth: worth(passage, index) }));
  const kept = new Set(
    ranked.sort((a, b) => b.worth - a.worth || b.index - a.index).slice(0, KEPT).map(({ index }) => index),
  );
  return passages.filter((_, index) => kept.has(index));
}

/** Sentences of one message as one text, with a mark where some are left out. */
export function joinSentences(passages: Passage[]): string {
  return passages.map(({ text: own, index, lead }, nth) => {
    const before = passages[nth - 1];
    const text = lead && lead !== before?.lead ? `${lead}: ${own}` : own;
    if (!before) return text;
    if (index !== before.index + 1) return ` … ${text}`;
    return /[。！？，、]$/.test(before.text) ? text : /[.!?…:,;"”»)]$/.test(before.text) ? ` ${text}` : ` / ${text}`;
  }).join("");
}
