// A message cut into whole sentences, apart from the code and logs pasted into it.
import { head, oneLine } from "../../platform/text.ts";
import type { Task } from "../../core/entry.ts";

export interface Sentence {
  text: string;
  /** Counted from 0 in its message. */
  paragraph: number;
  /** Whether it is a list item or a table row. */
  listed: boolean;
  /** The heading of its list, without which "touch the API" could mean its opposite. */
  lead?: string;
}

export interface Message {
  sentences: Sentence[];
  /** Lines of code and of logs. */
  pasted: string[];
  /** Markdown check boxes. */
  tasks: Task[];
}

interface Place {
  paragraph: number;
  /** A heading, or a sentence ending in a colon, that a list may follow. */
  opener?: Sentence;
  lead?: string;
}

const SENTENCE_LIMIT = 360;
const LEAD_LIMIT = 60;
/** Of a very long message, the start and the end are kept. */
const [FIRST_SENTENCES, LAST_SENTENCES] = [36, 12];
const [FIRST_LINES, LAST_LINES] = [300, 100];
const LINE_LIMIT = 8_000;

const LIST_MARK = /^(?:[-*+•・] {1,4}|・|\d{1,2}[.)] {1,4})(?:\[([ xX])\] )?/;
const MACHINE_LINE =
  /^(?:[${}]|\[\S{1,40}\] |at \S{1,200}(?: ?\(|:\d)|File "|\+\+\+ |--- |\d{1,4}[-/:]\d\d[-/:]\d\d|[\w./\\-]{1,120}\.\w{1,5}[:(]\d+[:,) ]|[\w.]{0,80}(?:Error|Exception|Warning)[:[]|(?:error|warning|fatal|panic)[:[]|npm (?:ERR!|error|warn)|(?:ERROR|WARN(?:ING)?|INFO|DEBUG|FATAL|FAIL(?:ED)?|Traceback|Caused by)\b|[EWID](?:\/\w+[:(]|\d{4} | {2}))/;
/** Five plain words in a row. */
const PROSE = /(?:^| )(?:[^\s\d!-&(-+/:-@[-`{-~]{1,24} ){5}/;
const BOUNDARY = /(?<=[.!?…؟।]["'”»)*]{0,2}) (?=\S)|(?<=[。！？])(?![」』）。！？])/;
const ABBREVIATION = /(?:^|[ (])(?:[a-zа-яA-Z]\.[a-zа-яA-Z]|[a-jl-zа-яA-Z]|vs|cf|ca|bzw|Nr|approx|Dr|Mr|Ms)\.$/;

export function readMessage(text: string): Message {
  const message: Message = { sentences: [], pasted: [], tasks: [] };
  const lines = ends(text.split("\n"), FIRST_LINES, LAST_LINES);
  const place: Place = { paragraph: 0 };
  let fenced = false;
  let inLog = false;
  for (const [index, raw] of lines.entries()) {
    const line = oneLine(head(raw, LINE_LIMIT));
    if (/^(?:```|~~~)[^`]*$/.test(line)) [fenced, inLog] = [!fenced, false];
    else if (line === "") [place.paragraph, inLog] = [place.paragraph + 1, false];
    else if (!fenced && (/^[-|:=*_ ]+$/.test(line) || isTableHead(line, lines[index + 1]))) continue;
    else if (fenced || (lines.length > 1 && isMachineLine(raw, line, inLog))) {
      message.pasted.push(line);
      inLog = true;
    } else addProse(message, line, place);
  }
  message.sentences = ends(message.sentences, FIRST_SENTENCES, LAST_SENTENCES);
  return message;
}

export function isQuestion(sentence: string): boolean {
  return /[?？؟][\s"'”»)!*]{0,3}$|^¿|[吗呢か][。]?$/.test(sentence);
}

function isTableHead(line: string, next = ""): boolean {
  return line.startsWith("|") && /^[-|: ]+$/.test(next);
}

// Prose is mostly letters and starts at the margin. Within a log, less evidence is enough.
function isMachineLine(raw: string, line: string, inLog: boolean): boolean {
  if (LIST_MARK.test(line) || /^\||^#{1,6} /.test(line)) return false;
  // A person too may begin a sentence with "WARNING:" or "[important]".
  if (MACHINE_LINE.test(line)) return inLog || !/^(?:WARNING:|\[[a-z]+\]) [^\d=]+$/.test(line);
  if (PROSE.test(line)) return false;
  if (/^(?:\t| {3})/.test(raw)) return true;
  const outsideCode = line.replace(/`[^`]{0,200}`/g, "code");
  const symbols = outsideCode.replace(/[^\d=_/\\:;{}[\]()<>|#$%^&*+~@]/g, "").length;
  return symbols > outsideCode.length * (inLog ? 0.08 : 0.25) || /^[!-~]{40,}$/.test(line);
}

function addProse({ sentences, tasks }: Message, line: string, place: Place): void {
  const [mark = "", box] = LIST_MARK.exec(line) ?? /^#{1,6} /.exec(line) ?? [];
  const [isHeading, isRow] = [mark.startsWith("#"), line.startsWith("|")];
  const listed = isRow || (mark !== "" && !isHeading);
  const prose = (isRow ? line.replace(/^\| ?| ?\|$/g, "") : line.slice(mark.length)).replaceAll("**", "");
  if (box) tasks.push({ text: prose, status: box === " " ? "open" : "done" });
  if (!listed) place.lead = undefined;
  else if (place.opener && place.opener === sentences.at(-1)) place.lead = sentences.pop()!.text.replace(/[:：]$/, "");
  if (box && box !== " ") return;
  const texts: string[] = [];
  for (const piece of prose.split(BOUNDARY)) {
    const previous = texts.at(-1);
    if (previous !== undefined && previous.length < SENTENCE_LIMIT && ABBREVIATION.test(previous.slice(-12))) {
      texts[texts.length - 1] = `${previous} ${piece}`;
    } else if (piece.trim()) texts.push(piece.trim());
  }
  const { paragraph, lead } = place;
  for (const text of texts.flatMap(breakRunOn)) sentences.push({ text, paragraph, listed, ...(lead && { lead }) });
  const last = sentences.at(-1);
  place.opener = last && !listed && last.text.length <= LEAD_LIMIT && (isHeading || /[:：]$/.test(last.text))
    ? last
    : undefined;
}

// Text without full stops is cut at a comma, or failing that at a space.
function breakRunOn(sentence: string): string[] {
  const pieces: string[] = [];
  let rest = sentence;
  while (rest.length > SENTENCE_LIMIT) {
    const start = head(rest, SENTENCE_LIMIT);
    const ends = [", ", "; ", "，", "、"].map((mark) => start.lastIndexOf(mark) + 1);
    const end = [Math.max(...ends), start.lastIndexOf(" ")].find((at) => at > SENTENCE_LIMIT / 3) ?? start.length;
    pieces.push(rest.slice(0, end));
    rest = rest.slice(end).trimStart();
  }
  return [...pieces, rest];
}

function ends<T>(items: T[], first: number, last: number): T[] {
  return items.length > first + last ? [...items.slice(0, first), ...items.slice(-last)] : items;
}
