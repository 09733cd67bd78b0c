// Fits sections into a host's size limit. Whatever does not fit is named, never dropped in silence.
import type { Cap } from "./host.ts";
import { encodeText, head } from "../platform/text.ts";
import type { Section } from "./reflex.ts";

const SEPARATOR = "\n\n";
/** Less of a cut file than this is not worth showing. */
const SMALLEST_HEAD = 200;
/** Of the limit, what a section that can shrink keeps however large the files are. */
const LEAST_SHARE = 0.25;
const LEAST_SHARE_WITH_FOLLOW_UP = 0.45;
export const FOLLOWS = "It follows with the next prompts or tool calls.";

export function sizeOf(text: string, unit: Cap["unit"]): number {
  return unit === "bytes" ? encodeText(text).length : text.length;
}

export function renderWhole(sections: Section[]): string {
  return sections.map((section) => render(section, section.body)).join(SEPARATOR);
}

export interface Fitted {
  text: string;
  /** What was cut from each file, as a section of its own. */
  rest: Section[];
}

/** A section as it is delivered. `kept` is how much of its body that holds, if it was cut. */
interface Piece {
  text: string;
  kept?: number;
}

/** As one text of at most `cap`, if there is one. */
export function fit(sections: Section[], cap: Cap | undefined): Fitted {
  const whole = renderWhole(sections);
  if (!cap || sizeOf(whole, cap.unit) <= cap.limit) return { text: whole, rest: [] };
  const pieces = fitSections(sections, cap);
  const rest = sections.flatMap((section, index) => {
    const { kept } = pieces[index]!;
    return kept === undefined ? [] : { ...section, body: section.body.slice(kept) };
  });
  return { text: textOf(pieces), rest };
}

// Files that fit whole come first, in order; then what can shrink grows; what room is left goes to the heads of the
// files that were cut.
function fitSections(sections: Section[], cap: Cap): Piece[] {
  const { limit, unit } = cap;
  const size = ({ text }: Piece) => sizeOf(text, unit);
  const whole = sections.map((section): Piece => ({ text: render(section, section.body) }));
  const pieces = sections.map((section, index) => {
    const least = reduce(section, 0, cap);
    return size(least) < size(whole[index]!) ? least : whole[index]!;
  });
  const roomFor = (index: number) => limit - sizeOf(textOf(pieces), unit) + size(pieces[index]!);
  const grow = (index: number, mayCut: boolean, keptFree = 0) => {
    const room = roomFor(index) - keptFree;
    if (size(whole[index]!) <= room) pieces[index] = whole[index]!;
    else if (mayCut) pieces[index] = reduce(sections[index]!, room, cap);
  };
  const indexes = [...sections.keys()];
  const files = indexes.filter((index) => !sections[index]!.shrink);
  const shrinking = indexes.filter((index) => sections[index]!.shrink);
  // A file that is cut loses nothing where the rest follows, so there the thread gives way less.
  const least = limit * (cap.followsUp ? LEAST_SHARE_WITH_FOLLOW_UP : LEAST_SHARE);
  const owed = shrinking.reduce((sum, index) => sum + Math.min(least, size(whole[index]!)) - size(pieces[index]!), 0);
  for (const index of files) grow(index, false, Math.max(owed, 0));
  for (const index of shrinking) grow(index, true);
  for (const index of files) grow(index, true);
  return sizeOf(textOf(pieces), unit) <= limit ? pieces : dropLast(pieces, cap);
}

function textOf(pieces: Piece[]): string {
  return pieces.map(({ text }) => text).filter(Boolean).join(SEPARATOR);
}

/** The longest start of `text` within `room`, ending at a line end if one lies in its last `slack` units. */
export function headWithin(text: string, room: number, unit: Cap["unit"], slack: number): string {
  const kept = unit === "bytes"
    ? text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(Math.max(0, room))).read)
    : head(text, Math.max(0, room));
  const lineEnd = kept.lastIndexOf("\n") + 1;
  return kept.length < text.length && lineEnd > 0 && kept.length - lineEnd <= slack ? kept.slice(0, lineEnd) : kept;
}

function render({ heading, footer }: Section, body: string): string {
  return [heading, body].filter(Boolean).join("\n") + (footer ? `${body.endsWith("\n") ? "" : "\n"}${footer}` : "");
}

function reduce(section: Section, room: number, cap: Cap): Piece {
  const { unit } = cap;
  if (section.shrink) {
    for (let length = Math.floor(room - sizeOf(render(section, "."), unit));; length = Math.floor(length * 0.85)) {
      const text = render(section, length > 0 ? section.shrink(length) : "");
      if (length <= 0 || sizeOf(text, unit) <= room) return { text };
    }
  }
  const frame = `${section.heading}\n\n${pointer(section, section.body.length, cap)}`;
  const bodyRoom = Math.floor(room - sizeOf(frame, unit));
  const kept = bodyRoom < SMALLEST_HEAD ? "" : headWithin(section.body, bodyRoom, unit, bodyRoom / 2);
  const gap = kept === "" || kept.endsWith("\n") ? "" : "\n";
  const text = `${section.heading}\n${kept}${gap}${pointer(section, kept.split("\n").length, cap)}`;
  return { text, kept: kept.length };
}

function pointer({ path }: Section, line: number, { followsUp }: Cap): string {
  const follows = followsUp ? ` ${FOLLOWS}` : "";
  if (!path) return `[Rouse: the rest of this did not fit the host's limit.${follows}]`;
  const cure = followsUp ? `To act before then, read ${path}.` : `Read ${path} now, before you go on.`;
  return `[Rouse: from line ${line} on, this did not fit the host's limit.${follows} ${cure}]`;
}

// Only when there are so many sections that their headings alone overflow.
function dropLast(pieces: Piece[], { limit, unit }: Cap): Piece[] {
  const notice = (count: number) => `[Rouse: ${count} more sections did not fit the host's limit.]`;
  let kept = pieces.length;
  const withNotice = () =>
    pieces.map((piece, index) =>
      index < kept ? piece : { text: index === kept ? notice(pieces.length - kept) : "", kept: 0 }
    );
  while (kept > 0 && sizeOf(textOf(withNotice()), unit) > limit) kept--;
  return withNotice();
}
