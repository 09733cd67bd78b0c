// Shapes that several hosts' payloads and transcripts have in common.
import { asList, asObject, asText } from "../../platform/json.ts";
import type { Entry, PlanItem } from "../../core/entry.ts";
import type { Event, Tool } from "../../core/event.ts";
import { IS_WINDOWS } from "../../platform/path.ts";

/** The text of a message whose content is a string or a list of parts. */
export function textOf(content: unknown): string {
  if (typeof content === "string") return content;
  return asList(content).flatMap((part) => asText(asObject(part).text) ?? []).join("\n");
}

/** The texts in a list of unknown shape. */
export function textsOf(list: unknown): string[] {
  return asList(list).flatMap((item) => asText(item) ?? []);
}

/** One entry, or none if the text is empty or missing. */
export function textEntries(kind: "prompt" | "reply" | "summary", text: unknown): Entry[] {
  return typeof text === "string" && text !== "" ? [{ kind, text }] : [];
}

/** For a host that runs commands in PowerShell on Windows. */
export function shellTool(command: unknown, cwd?: string): Tool {
  return { kind: "shell", command: asText(command) ?? "", cwd, ...(IS_WINDOWS && { shell: "powershell" }) };
}

export function timeOf(timestamp: unknown): number | undefined {
  return (typeof timestamp === "string" && Date.parse(timestamp)) || undefined;
}

/** A plan tool's list, whose items hold their wording under `textKey`. */
export function planItemsOf(items: unknown, textKey: string): PlanItem[] {
  return asList(items).map(asObject).flatMap((item) => {
    const text = asText(item[textKey]);
    return text && item.status !== "cancelled" ? [{ text, status: statusOf(item.status) }] : [];
  });
}

export function statusOf(status: unknown): PlanItem["status"] {
  return status === "completed" ? "done" : status === "in_progress" ? "active" : "open";
}

/**
 * A prompt, or a plan that the host hands on in the user's name. The user chose that plan by its title, and its body
 * is the agent's.
 */
export function promptOrPlan(text: string): Entry[] {
  const [, order, plan] = /^(Implement the following plan:|PLEASE IMPLEMENT THIS PLAN:)\s+([^]+)/.exec(text) ?? [];
  if (!plan) return [{ kind: "prompt", text }];
  return [{ kind: "prompt", text: `${order} ${plan.split("\n", 1)[0]}` }, { kind: "reply", text: plan, isPlan: true }];
}

/** The text inside the first `<tag>…</tag>`. */
export function elementOf(text: string, tag: string): string | undefined {
  return text.split(`<${tag}>`, 2)[1]?.split(`</${tag}>`, 1)[0]?.trim();
}

/** Removes each `<tag>…</tag>` that a host wrapped around its own words. */
export function withoutElements(text: string, tags: string[]): string {
  for (const tag of text.includes("<") ? tags : []) {
    const [first, ...rest] = text.split(`<${tag}>`);
    const closing = `</${tag}>`;
    text = first + rest.map((piece) => {
      const end = piece.indexOf(closing);
      return end < 0 ? `<${tag}>${piece}` : piece.slice(end + closing.length);
    }).join("");
  }
  return text.trim();
}

/** For a host without a transcript: the prompts and replies among its events. */
export function entriesIn(events: Event[]): Entry[] {
  return events.flatMap((event) =>
    (event.kind === "prompt" || event.kind === "reply") && event.text ? [{ kind: event.kind, text: event.text }] : []
  );
}
