// What did not fit a host's cap waits in the conversation's marks, and follows with its next prompts and tool calls.
import { sizeOf } from "../core/fit.ts";
import type { Cap } from "../core/host.ts";
import { cutIntoPages } from "../core/pages.ts";
import type { Scene, Section } from "../core/reflex.ts";
import { PARTS } from "../core/slot.ts";
import { clip } from "../platform/text.ts";
import { stampOf } from "../platform/files.ts";
import { PAGE_MARK } from "./schedule.ts";

interface Page {
  repository?: string;
  conversation: string;
  context: string;
  /** The file that it is from, and how that was. */
  path?: string;
  stamp?: string;
  /** Set on a handoff's last page. */
  handoff?: string;
}

const LABEL_ROOM = 600;
const NAME_LIMIT = 150;

export async function keepPages(rest: Section[], cap: Cap, { marks, project, conversation }: Scene): Promise<void> {
  const { redact } = await import("../state/redact.ts");
  let number = Math.max(0, ...marks.startingWith(PAGE_MARK).map((name) => Number(name.split("-").at(-1))));
  for (const { part, heading, body, footer, path, handoff } of rest) {
    const texts = cutIntoPages(
      redact(body) + (footer ? `${body.endsWith("\n") ? "" : "\n"}${footer}` : ""),
      cap,
      LABEL_ROOM,
    );
    const name = [heading.replace("[Rouse] ", ""), path].map((text) => clip(text?.split("\n", 1)[0] ?? "", NAME_LIMIT));
    for (const [index, text] of texts.entries()) {
      const label = `[Rouse] The rest, page ${index + 1} of ${texts.length}: ${redact(name.join(" ").trim())}`;
      const page: Page = { repository: project?.repository, conversation, context: `${label}\n${text}`, path };
      const source = { stamp: path && stampOf(path), handoff: index === texts.length - 1 ? handoff : undefined };
      marks.set(`${PAGE_MARK}${PARTS.indexOf(part)}-${String(++number).padStart(4, "0")}`, { ...page, ...source });
    }
  }
}

/** `context` and as many pages as fit after it. Of several calls at once, only one gets each page. */
export async function withPages(context: string | undefined, cap: Cap, scene: Scene): Promise<string | undefined> {
  for (const name of scene.marks.startingWith(PAGE_MARK)) {
    const page = scene.marks.get<Page>(name);
    // A changed file is news, which its own reflex brings.
    const isCurrent = page && (!page.path || stampOf(page.path) === page.stamp);
    const joined = [context, page?.context].filter(Boolean).join("\n\n");
    if (isCurrent && sizeOf(joined, cap.unit) > cap.limit) break;
    if (!scene.marks.take(name) || !isCurrent) continue;
    context = joined;
    if (page.handoff) (await import("../reflexes/briefing/take_up.ts")).markDelivered(scene.marks, page.handoff);
  }
  return context;
}
