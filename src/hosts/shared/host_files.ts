// The hosts' files, read as strictly as the hosts read them.
import type { FoundHooks, Hook } from "../probe.ts";
import { readBytes, realPath } from "../../platform/files.ts";
import { asList, asObject, asText, isObject, type JsonObject } from "../../platform/json.ts";
import { decodeText, decodeUtf8, encodingOf, messageOf } from "../../platform/text.ts";
import { type JsonExtensions, readJsonc } from "../../state/jsonc.ts";
import { fault, type Finding } from "../../core/finding.ts";

interface HostFileFormat extends JsonExtensions {
  refusesByteOrderMark?: boolean;
  /** What else in a file that parses makes the host drop all of it. */
  flawIn?(settings: JsonObject): string | undefined;
}

export interface HostFile extends Pick<Hook, "file" | "inRepository"> {
  /** Whatever could be parsed, even from a file that the host would reject. */
  settings: JsonObject;
  findings: Finding[];
}

/** The user's file, then the project's. A fault in a project's file is reported only if that file names Rouse. */
export function readHostFiles(usersFile: string, projectFiles: string[], format: HostFileFormat): HostFile[] {
  const own = projectFiles.filter((file) => realPath(file) !== realPath(usersFile)).map((file) => {
    const read = { ...readHostFile(file, format), inRepository: true };
    return JSON.stringify(read.settings).includes("rouse") ? read : { ...read, findings: [] };
  });
  return [readHostFile(usersFile, format), ...own];
}

export function readHostFile(file: string, format: HostFileFormat): HostFile {
  let settings: JsonObject = {};
  try {
    const bytes = readBytes(file) ?? new Uint8Array();
    const text = encodingOf(bytes) === "utf-8" ? decodeUtf8(bytes) : decodeText(bytes, file);
    const { value, fault: syntaxFault } = readJsonc(file, text, format);
    settings = asObject(value);
    if (syntaxFault) throw new SyntaxError(syntaxFault);
    const flaw = encodingFlaw(bytes, format) ??
      (value === undefined || isObject(value) ? format.flawIn?.(settings) : "the top level must be an object");
    if (flaw) throw new Error(flaw);
    return { file, settings, findings: [] };
  } catch (error) {
    return { file, settings, findings: [ignoredFile(file, error)] };
  }
}

function encodingFlaw(bytes: Uint8Array, { refusesByteOrderMark }: HostFileFormat): string | undefined {
  if (encodingOf(bytes) !== "utf-8") return "it is UTF-16, and must be UTF-8";
  return refusesByteOrderMark && bytes[0] === 0xef ? "it starts with a byte order mark" : undefined;
}

export function ignoredFile(file: string, error: unknown): Finding {
  const why = messageOf(error);
  return fault(
    `The host will not use this file, so no hook in it runs: ${why.includes(file) ? why : `${file}: ${why}`}.`,
    "Repair that file.",
  );
}

export function switchedOff(setting: string, file: string): Finding {
  return fault(`Rouse's hooks are disabled by ${setting} in ${file}.`, "Remove that setting.");
}

/** From a table of events, whose items are entries, or matchers around entries. */
export function hooksIn({ file, inRepository }: Pick<Hook, "file" | "inRepository">, events: unknown): Hook[] {
  return Object.entries(asObject(events)).flatMap(([event, items]) =>
    asList(items).map(asObject).flatMap((item) =>
      asList(item.hooks ?? [item]).map((entry) => (
        { file, inRepository, event, matcher: asText(item.matcher), entry: asObject(entry) }
      ))
    )
  );
}

export function isWholeNumber(value: unknown): boolean {
  return Number.isInteger(value) && (value as number) >= 0;
}

/** For files with a `hooks` key. */
export function hooksAndFindings(files: HostFile[]): FoundHooks {
  return {
    hooks: files.flatMap((file) => hooksIn(file, file.settings.hooks)),
    findings: files.flatMap(({ findings }) => findings),
  };
}

/** The same, where the last file that sets `disableAllHooks` can switch them all off. */
export function hooksUnlessDisabled(files: HostFile[]): FoundHooks {
  const found = hooksAndFindings(files);
  const deciding = files.findLast(({ settings }) => settings.disableAllHooks !== undefined);
  if (deciding?.settings.disableAllHooks === true) found.findings.push(switchedOff("disableAllHooks", deciding.file));
  return found;
}
