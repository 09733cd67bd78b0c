// Fits sections into a host's size limit. Whatever does not fit is named, never dropped in silence.
import type { Cap } from "./host.ts";
import { encodeText, head } from "../platform/text.ts";
import type { Section } from "./reflex.ts";

const SEPARATOR = "\n\n";
/** Less of a cut file than this is not worth showing. */
const SMALLEST_HEAD = 200;

export function sizeOf(text: string, unit: Cap["unit"]): number {
  return unit === "bytes" ? encodeText(text).length : text.length;
}

export function renderWhole(sections: Section[]): string {
  return sections.map((section) => render(section, section.body)).join(SEPARATOR);
}

/**
 * One text per section, together within `limit`. Files that fit whole come first, in order; then what can shrink
 * grows; what room is left goes to the heads of the files that were cut.
 */
function fitSections(sections: Section[], { limit, unit }: Cap): string[] {
  const size = (text: string) => sizeOf(text, unit);
  const whole = sections.map((section) => render(section, section.body));
  if (size(whole.join(SEPARATOR)) <= limit) return whole;

  const texts = sections.map((section, index) => {
    const least = reduce(section, section.shrink ? limit / 4 : 0, unit);
    return size(least) < size(whole[index]!) ? least : whole[index]!;
  });
  const roomFor = (index: number) => limit - size(texts.join(SEPARATOR)) + size(texts[index]!);
  const indexes = [...sections.keys()];
  const files = indexes.filter((index) => !sections[index]!.shrink);
  const grow = (index: number, mayCut: boolean) => {
    const room = roomFor(index);
    if (size(whole[index]!) <= room) texts[index] = whole[index]!;
    else if (mayCut) texts[index] = reduce(sections[index]!, room, unit);
  };
  for (const index of files) grow(index, false);
  for (const index of indexes) if (sections[index]!.shrink) grow(index, true);
  for (const index of files) grow(index, true);
  return size(texts.join(SEPARATOR)) <= limit ? texts : dropLast(texts, { limit, unit });
}

/** As one text of at most `cap`, if there is one. */
export function fit(sections: Section[], cap: Cap | undefined): string {
  return cap ? fitSections(sections, cap).filter(Boolean).join(SEPARATOR) : renderWhole(sections);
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

function reduce(section: Section, room: number, unit: Cap["unit"]): string {
  if (section.shrink) {
    for (let length = Math.floor(room - sizeOf(render(section, "."), unit));; length = Math.floor(length * 0.85)) {
      const text = render(section, length > 0 ? section.shrink(length) : "");
      if (length <= 0 || sizeOf(text, unit) <= room) return text;
    }
  }
  const frame = `${section.heading}\n\n${pointer(section, section.body.length)}`;
  const bodyRoom = Math.floor(room - sizeOf(frame, unit));
  const kept = bodyRoom < SMALLEST_HEAD ? "" : headWithin(section.body, bodyRoom, unit, bodyRoom / 2);
  const gap = kept === "" || kept.endsWith("\n") ? "" : "\n";
  return `${section.heading}\n${kept}${gap}${pointer(section, kept.split("\n").length)}`;
}

function pointer({ path }: Section, line: number): string {
  if (!path) return "[Rouse: the rest of this did not fit the host's limit.]";
  return `[Rouse: from line ${line} on, this did not fit the host's limit. Read ${path} now, before you go on.]`;
}

// Only when there are so many sections that their headings alone overflow.
function dropLast(texts: string[], { limit, unit }: Cap): string[] {
  const notice = (count: number) => `[Rouse: ${count} more sections did not fit the host's limit.]`;
  let kept = texts.length;
  const withNotice = () => [...texts.slice(0, kept), notice(texts.length - kept)];
  while (kept > 0 && sizeOf(withNotice().join(SEPARATOR), unit) > limit) kept--;
  return texts.map((_, index) => withNotice()[index] ?? "");
}
