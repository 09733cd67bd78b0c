// Shapes that several hosts' transcripts have in common.
import { asList, asObject, asText } from "../../platform/json.ts";
import type { Task } from "../../core/entry.ts";

/** The text of a message whose content is a string or a list of parts. */
export function textOf(content: unknown): string {
  if (typeof content === "string") return content;
  return asList(content).flatMap((part) => asText(asObject(part).text) ?? []).join("\n");
}

/** Some hosts hand Rouse's own context back as if the user had typed it. */
export function isInjected(text: string): boolean {
  return text.trimStart().startsWith("[Rouse");
}

/** The texts in a list of unknown shape. */
export function textsOf(list: unknown): string[] {
  return asList(list).flatMap((item) => asText(item) ?? []);
}

export function timeOf(timestamp: unknown): number | undefined {
  return (typeof timestamp === "string" && Date.parse(timestamp)) || undefined;
}

/** A plan tool's list, whose items hold their wording under `textKey`. */
export function tasksOf(items: unknown, textKey: string): Task[] {
  return asList(items).map(asObject).flatMap((item) => {
    const text = asText(item[textKey]);
    return text && item.status !== "cancelled" ? [{ text, status: statusOf(item.status) }] : [];
  });
}

export function statusOf(status: unknown): Task["status"] {
  return status === "completed" ? "done" : status === "in_progress" ? "active" : "open";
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
