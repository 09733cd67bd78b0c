// Takes a report to the screen, a file or the speakers.
import { absolutePath } from "../../cli/paths.ts";
import { UsageError } from "../../platform/errors.ts";
import { print, showsColour, warn } from "../../cli/output.ts";
import type { Access } from "../../platform/confine.ts";
import { factsOf, makeTemporaryFolder, realPath, writeAtomically } from "../../platform/files.ts";
import { dirname, join } from "../../platform/path.ts";
import { writeOut } from "../../platform/stdio.ts";
import { messageOf, printable } from "../../platform/text.ts";
import type { Config } from "../../state/config.ts";
import type { Home } from "../../state/home.ts";
import { writerOf } from "../../history/discover.ts";
import { digestJson, reportJson } from "./json.ts";
import { reportPage } from "./page.ts";
import type { Reentry } from "./report.ts";
import { reportScript } from "./script.ts";
import { findSpeechProgram, speak } from "./speech.ts";
import { reportText, type TextStyle } from "./text.ts";
import { screenWidth } from "../../platform/wrap.ts";

export const MEDIA = ["text", "graphic", "audio-voice"] as const;

export type Medium = typeof MEDIA[number] | "json" | "digest";

interface Delivery {
  access: Access;
  /** Returns the exit code. */
  deliver(report: Reentry): Promise<number> | number;
}

const WRITERS = {
  text: reportText,
  graphic: reportPage,
  json: (report: Reentry) => printableJson(reportJson(report), 2),
  digest: (report: Reentry) => printableJson(digestJson(report), 0),
};

/** Call it before confining. Throws a UsageError for a file that cannot or must not be written. */
export async function deliveryOf(
  medium: Medium,
  out: string | undefined,
  home: Home,
  config: Config,
): Promise<Delivery> {
  const file = out === undefined || out === "-" ? undefined : await checkedFile(out);
  if (medium === "audio-voice") return spokenDelivery(file, home, config);
  const written = (report: Reentry, style?: TextStyle) => `${WRITERS[medium](report, style).trimEnd()}\n`;
  // A page that was given no name goes where it can litter no repository.
  const target = file ??
    (medium === "graphic" && !out ? join(makeTemporaryFolder("rouse-"), "reentry.html") : undefined);
  return {
    access: { write: target ? [dirname(target)] : [] },
    deliver(report) {
      if (target) saveAs(target, written(report));
      else writeOut(written(report, screenStyle()));
      return 0;
    },
  };
}

function spokenDelivery(file: string | undefined, home: Home, config: Config): Delivery {
  const program = findSpeechProgram(config, file);
  const giveText = (report: Reentry, why: string, code: number) => {
    warn(`rouse: ${why} Here is the text instead.`);
    writeOut(`${reportText(report, screenStyle())}\n`);
    return code;
  };
  return {
    access: { read: file ? [file] : [], run: true },
    async deliver(report) {
      if (!program) {
        return giveText(report, "No speech program was found: install espeak-ng, or set speech.command.", 0);
      }
      const script = reportScript(report);
      const before = file && factsOf(file)?.modified;
      const failure = await speak(program, script, { out: file, folder: home.root });
      if (failure) return giveText(report, `${failure}.`, file ? 1 : 0);
      if (file && factsOf(file)?.modified === before) {
        return giveText(report, `${program.name} did not write ${file}.`, 1);
      }
      print(file ?? script);
      return 0;
    },
  };
}

async function checkedFile(typed: string): Promise<string> {
  const path = absolutePath(typed);
  const refusal = (why: string) => new UsageError(`--out cannot be ${typed}: ${why}.`);
  const kind = factsOf(path)?.kind;
  if (kind && kind !== "file") throw refusal("it is not a regular file. Name a file, or - for standard output");
  if (factsOf(dirname(path))?.kind !== "folder") throw refusal(`there is no folder ${dirname(path)}`);
  if (kind && await writerOf(path)) throw refusal("it is a transcript. To read it, use --session");
  return realPath(path) ?? path;
}

function saveAs(path: string, content: string): void {
  try {
    writeAtomically(path, content, factsOf(path)?.mode);
  } catch (error) {
    throw new Error(`Cannot write ${path}: ${messageOf(error)}. Name another file with --out.`);
  }
  print(path);
}

function screenStyle(): TextStyle {
  return { width: screenWidth(), colour: showsColour() };
}

function printableJson(value: unknown, indent: number): string {
  return JSON.stringify(value, (_, inner) => typeof inner === "string" ? printable(inner) : inner, indent);
}
