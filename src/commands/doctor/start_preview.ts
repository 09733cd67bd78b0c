// What a start in this folder would inject, by section.
import { posixCommand } from "../../platform/quote.ts";
import { clip } from "../../platform/text.ts";
import { type Home, homeArguments } from "../../state/home.ts";
import { redact } from "../../state/redact.ts";
import type { MockHost } from "./mock_host.ts";

interface PreviewSection {
  title: string;
  source?: string;
  characters: number;
  /** Redacted, and only with `--verbose`: a report is often pasted where others read it. */
  text?: string;
}

export interface StartPreview {
  sections: PreviewSection[];
  milliseconds: number;
}

/** Undefined when no hook runs at a start, or one fails. */
export async function previewStart(host: MockHost, folder: string, real: Home): Promise<StartPreview | undefined> {
  const chat = host.newChat(folder);
  const { calls, failed, context, milliseconds } = await host.play(chat, host.probe.start(chat));
  if (calls === 0 || failed) return undefined;
  const { home } = host.launcher.scratch;
  const flags = (of: Home) => homeArguments(of).map((word) => ` ${posixCommand([word])}`).join("");
  const asReal = context.replaceAll(flags(home), () => flags(real)).replaceAll(home.root, () => real.root);
  return { sections: asReal.split(/\n\n(?=\[Rouse\] )/).filter(Boolean).map(sectionOf), milliseconds };
}

function sectionOf(text: string): PreviewSection {
  const [heading = "", second = ""] = text.split("\n", 2);
  const title = clip(heading.replace("[Rouse] ", "").split(/[:,]|\.(?: |$)| \(/, 1)[0]!, 48);
  return { title, source: /^Source: (.+)/.exec(second)?.[1], characters: text.length, text: redact(text) };
}
