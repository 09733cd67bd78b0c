// A report as text. Only Rouse's own words start a line, so that no quotation can pass for a heading or the action.
import { clip, oneLine, printable } from "../../platform/text.ts";
import { type Claim, UNKNOWN } from "./claim.ts";
import { localTime } from "../../platform/time.ts";
import {
  foremost,
  type Group,
  GROUP_TITLES,
  inBrief,
  labelled,
  type Layer,
  type Reentry,
  shownLayers,
  withoutGaps,
} from "./report.ts";
import { dormancyWords, EXPLANATIONS, factsLine, gapsLine, introduction, menuOf, shorthandFor } from "./wording.ts";
import { widthOf, wrap } from "../../platform/wrap.ts";

export interface TextStyle {
  /** In columns. Without it, lines stay whole. */
  width?: number;
  colour?: boolean;
}

interface TextLine {
  /** Before the first row. The other rows get `hang`, or spaces. */
  lead: string;
  hang?: string;
  text: string;
  tone?: keyof typeof TONES;
}

const TONES = { strong: "1", faint: "2", failed: "31", active: "33", action: "1;32" };
const MARKS = { done: "✓", active: "▸", open: "○", failed: "✗" };
const QUOTE_LENGTH = 400;
/** For the main objectives, and for every quote with `--mind human`. */
const LONG_QUOTE_LENGTH = 900;
const BLANK: TextLine = { lead: "", text: "" };
const BRANCH = { lead: "├─ ", hang: "│  " };
const LAST_BRANCH = { lead: "└─ ", hang: "   " };

export function reportText(report: Reentry, style: TextStyle = {}): string {
  const { origin, mind, gaps, thread, next } = report;
  const note = (text: string): TextLine => ({ lead: "   ", text, tone: "faint" });
  const menu = menuOf(report).map(([scope, about]) => ({ lead: "   ", text: `--scope ${scope}: ${about}` }));
  const missing = gapsLine(report, shownLayers(report));
  const lines: TextLine[] = [
    {
      lead: "🌱 ",
      text: clip(origin?.text ?? UNKNOWN, report.depth === "L1" && mind === "self" ? QUOTE_LENGTH : Infinity),
      tone: "strong",
    },
    note(factsLine(report).join(" · ")),
    note(`session ${thread.id} · ${dormancyWords(report)}`),
    ...(mind === "human" ? [BLANK, { lead: "   ", text: introduction(report) }] : []),
    ...gaps.map((text) => ({ lead: "   ", text })),
    ...withoutGaps(shownLayers(report)).flatMap((layer) => layerLines(layer, report)),
    ...(missing ? [BLANK, note(missing)] : []),
    ...(report.menu ? [BLANK, heading("🧭", "Other views"), ...menu] : []),
    BLANK,
    { lead: "Next action: ", hang: "   ", text: clip(labelled(next), LONG_QUOTE_LENGTH), tone: "action" },
  ];
  return lines.flatMap((line) => rowsOf(line, style)).join("\n");
}

function heading(icon: string, title: string): TextLine {
  return { lead: `${icon} `, text: title, tone: "strong" };
}

function layerLines({ name, icon, title, groups }: Layer, report: Reentry): TextLine[] {
  const blocks = groups.map((group) => groupLines(group, report));
  const body = name === "objectives" ? treeOf(blocks) : blocks.flat();
  return [BLANK, heading(icon, title), ...indented(body, "   ")];
}

// The originary objective holds the primary one, which holds all else.
function treeOf([originary = [], primary = [], ...others]: TextLine[][]): TextLine[] {
  const branches = (blocks: TextLine[][]) =>
    blocks.flatMap((block, at) => {
      const { lead, hang } = at === blocks.length - 1 ? LAST_BRANCH : BRANCH;
      return [...indented(block.slice(0, 1), lead, hang), ...indented(block.slice(1), hang)];
    });
  const below = others.filter((block) => block.length > 0);
  return [...originary, ...branches(primary.length > 0 ? [[...primary, ...branches(below)]] : below)];
}

function indented(lines: TextLine[], lead: string, hang: string = lead): TextLine[] {
  return lines.map((line) => ({ ...line, lead: lead + line.lead, hang: hang + hangOf(line) }));
}

function hangOf({ lead, hang }: TextLine): string {
  return hang ?? " ".repeat(widthOf(lead));
}

function groupLines({ name, claims }: Group, report: Reentry): TextLine[] {
  const explanation = report.mind === "human" && EXPLANATIONS[name];
  const title = GROUP_TITLES[name] + (explanation ? ` (${explanation})` : "");
  const whole = report.expanded.includes(name);
  const { shown, rest } = whole ? { shown: claims, rest: [] } : foremost(claims);
  const isObjective = name === "originary" || name === "primary";
  const fuller = report.mind === "human" || isObjective;
  const length = whole ? Infinity : fuller ? LONG_QUOTE_LENGTH : QUOTE_LENGTH;
  const words = (claim: Claim) =>
    shorthandFor(name, claim, report) ?? clip(whole || fuller ? labelled(claim) : inBrief(claim), length);
  const inline = (text: string, tone?: TextLine["tone"]) => [{ lead: "", hang: "  ", text: `${title}: ${text}`, tone }];
  const more: TextLine[] = rest[0]
    ? [{ lead: "  ", text: `… and ${rest.length} more: --expand ${name}`, tone: "faint" }]
    : [];

  if (!shown[0]) return [];
  if (name === "files" || (shown.length === 1 && isObjective)) {
    return [...inline(shown.map(words).join(", ")), ...more];
  }
  const items = shown.flatMap((claim): TextLine[] => {
    const { state, details = [], source: { at } } = claim;
    const tone = state === "failed" || state === "active" ? state : undefined;
    const time = name === "timeline" && at ? `${localTime(at)} ` : "";
    return [
      { lead: `${state ? MARKS[state] : "•"} `, text: time + words(claim), tone },
      ...details.map((text): TextLine => ({ lead: "    ", text: clip(text, length), tone: "faint" })),
    ];
  });
  // The layer's own heading says as much as these groups' titles.
  if (name === "status" || name === "timeline") return [...items, ...more];
  return [{ lead: "", hang: "  ", text: title, tone: "strong" }, ...items, ...more];
}

function rowsOf(line: TextLine, { width = Infinity, colour }: TextStyle): string[] {
  const { lead, tone } = line;
  const hang = hangOf(line);
  const text = oneLine(printable(line.text)).replace(/(next action):/gi, "$1 –");
  const rows = width === Infinity ? [text] : wrap(text, width - widthOf(hang), width - widthOf(lead));
  const paint = (row: string) => colour && tone && row ? `\x1b[${TONES[tone]}m${row}\x1b[0m` : row;
  return rows.length > 0 ? rows.map((row, at) => (at === 0 ? lead : hang) + paint(row)) : [lead];
}
