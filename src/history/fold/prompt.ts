// Finds what the user typed in a prompt: not the saved template around it, nor the log pasted into it.
import { fingerprint } from "../../platform/hash.ts";
import { clip, oneLine } from "../../platform/text.ts";
import { errorLinesOf } from "./error_lines.ts";
import { CUT, FENCE, LIST_MARK } from "./sentences.ts";
import type { Fold, Turn } from "./types.ts";
import { stemsOf } from "./words.ts";
import { bothEnds, shorten } from "./worth.ts";

const PROMPT_LIMIT = 3_000;
/** A paste that is no longer is a command, a name or one error, and stays as it is. */
const SHORT_PASTE = 160;
const TEMPLATE = { leastLines: 6, leastLineLength: 24, linesKept: 400 };
/** A heading, a fence with the arguments in it, and the line after it. */
const TEMPLATE_INPUT = /^#{1,3} (.{1,40})\n+```(?:text)?\n([^]*?)^```\n+(.+)/m;
const LOG_LINE =
  /^(?:[${}]|\[[^\]]{1,40}\] |at \S{1,200}(?: ?\(|:\d)|File "|\+\+\+ |--- |\d{1,4}[-/:]\d\d?[-/: ]|[\w./\\-]{1,120}\.\w{1,5}[:(]\d+[:,) ]|[\w.]{0,80}(?:Error|Exception|Warning)[:[]|(?:error|warning|fatal|panic|remote)[:[]|npm (?:ERR!|error|warn)|(?:ERROR|WARN(?:ING)?|INFO|DEBUG|FATAL|FAIL(?:ED)?|Traceback|Caused by)\b|[EWID](?:\/\w+[:(]|\d{4} | {2}))/;
/** Five plain words in a row, or as much of a script without spaces. */
const PROSE = /(?:^| )(?:[^\s\d!-&(-+/:-@[-`{-~]{1,24} ){5}|[\u3041-\u30fc\u3400-\u9fff\u0e01-\u0ece]{4}/;

/** `message` must be redacted already. */
export function readPrompt(message: string, fold: Fold): Pick<Turn, "prompt" | "pasted"> {
  const text = bothEnds(message).trim();
  const { typed, pasted } = separatePastes(templateInput(text) ?? withoutKnownTemplate(text, fold));
  const telling = pasted && errorLinesOf(pasted).slice(0, 2).join(` ${CUT} `);
  if (!/[^\s…]/.test(typed)) return { prompt: telling ? clip(telling, 300) : "" };
  return { prompt: shorten(typed, PROMPT_LIMIT), ...(telling && { pasted: telling }) };
}

// A template puts the arguments in a fence under a heading, and then speaks of them by that heading's name.
function templateInput(text: string): string | undefined {
  const [all = "", heading = "", input, next = ""] = TEMPLATE_INPUT.exec(text) ?? [];
  if (input === undefined || !text.startsWith("#") || !text.includes("\n#", text.indexOf(all) + 1)) return undefined;
  const names = stemsOf(heading);
  const isNamed = !next.startsWith("#") && names.length > 0 && names.every((stem) => stemsOf(next).includes(stem));
  return isNamed || input.trim() === "" ? input.trim() : undefined;
}

// Any other template shows when most of its lines come a second time. What differs is what was typed.
function withoutKnownTemplate(text: string, fold: Fold): string {
  const lines = text.split("\n");
  const keys = lines.map((line) => line.length < TEMPLATE.leastLineLength ? "" : fingerprint(line).slice(-6));
  const long = keys.filter(Boolean);
  if (long.length < TEMPLATE.leastLines) return text;
  const known = new Set(fold.templateLines);
  const unknown = long.filter((key) => !known.has(key));
  fold.templateLines = [...known, ...unknown].slice(-TEMPLATE.linesKept);
  if (unknown.length > long.length / 2) return text;
  const earlier = fold.turns.findLast(({ prompt }) => lines.some((line, at) => keys[at] && prompt.includes(line)));
  const isOwn = (line: string, at: number) =>
    keys[at]
      ? !known.has(keys[at])
      : !/^#|^\W*$/.test(line) && !LIST_MARK.test(line) && !earlier?.prompt.includes(line);
  const own = lines.filter(isOwn);
  return unknown.length > 0 ? own.join(`\n${CUT}\n`) : text;
}

function separatePastes(text: string): { typed: string; pasted: string } {
  const lines = text.split("\n");
  const runs: { isPaste: boolean; lines: string[] }[] = [];
  let isFenced = false;
  for (const raw of lines) {
    const line = oneLine(raw.slice(0, 2_000));
    const isFence = FENCE.test(line);
    if (isFence) isFenced = !isFenced;
    const last = runs.at(-1);
    const isPaste = line === ""
      ? last?.isPaste ?? false
      : isFence || isFenced || (lines.length > 1 && isLogLine(raw, line, last?.isPaste ?? false));
    if (last?.isPaste === isPaste) last.lines.push(raw);
    else runs.push({ isPaste, lines: [raw] });
  }
  const texts = runs.map((run) => ({ ...run, text: run.lines.join("\n") }));
  const isCut = ({ isPaste, text }: typeof texts[number]) => isPaste && text.length > SHORT_PASTE;
  return {
    typed: texts.map((run) => isCut(run) ? CUT : run.text).join("\n").trim(),
    pasted: texts.filter(isCut).map((run) => run.text).join("\n"),
  };
}

// Prose is mostly letters. Within a log, less evidence is enough.
function isLogLine(raw: string, line: string, inLog: boolean): boolean {
  if (LIST_MARK.test(line) || /^#{1,6} /.test(line)) return false;
  // A person too may begin a sentence with "WARNING:" or "[important]".
  if (LOG_LINE.test(line)) return !/^(?:WARNING:|\[[a-z]+\]) [^\d=]+$/.test(line);
  if (PROSE.test(line)) return false;
  if (inLog && /^(?:\t| {2})/.test(raw)) return true;
  const outsideCode = line.replace(/`[^`]{0,200}`|https?:\S+/g, "code");
  const symbols = outsideCode.replace(/[^\d=_/\\:;{}[\]()<>|#$%^&*+~@]/g, "").length;
  return symbols > outsideCode.length * (inLog ? 0.06 : 0.25) || /^[!-~]{40,}$/.test(outsideCode);
}
