// HTML in which every value is escaped unless it was itself made here.
import { printable } from "../../platform/text.ts";

export class Html {
  constructor(readonly markup: string) {}
}

type Content = Html | string | number | false | undefined | Content[];

/** A template tag. Values are safe in text and in quoted attributes. */
export function markup(literals: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(literals.reduce((made, literal, at) => made + markupOf(values[at - 1]) + literal));
}

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(markupOf).join("");
  if (content === undefined || content === false) return "";
  return printable(String(content)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
