import type { Outcome, Scene } from "../../core/reflex.ts";
import type { StandingNote } from "../../history/standing_notes.ts";
import { standingSections } from "../../history/standing_section.ts";
import { keepRecord } from "../../state/records.ts";

const SHOWN_AT_ONCE = 5;

/** The section for the agent and, once, a line for the user about each note that an agent pinned. */
export function tellStanding({ home, call, afterAnswer }: Scene, notes: StandingNote[]): Outcome {
  const news = notes.filter(({ byAgent, isShown }) => byAgent && !isShown).slice(0, SHOWN_AT_ONCE);
  if (!call.isHeadless) {
    afterAnswer.push(({ stop }) => {
      for (const note of stop ? [] : news) keepRecord(home, { ...note, isShown: true } as StandingNote);
    });
  }
  return {
    sections: standingSections(notes),
    notices: news.map(({ id, text }) =>
      `Rouse: an agent pinned this for every conversation here: "${text}" To drop it: rouse note remove ${id}`
    ),
  };
}
