// Ways forward that use the command's own names.
import { posixCommand } from "../../../platform/quote.ts";
import { isKnown, STAR } from "../text.ts";

const LONGEST = 140;

/** `lead` and the command, or `otherwise` when a name is unknown or the command would be too long to read. */
export function suggest(lead: string, words: (string | undefined)[], otherwise: string): string {
  const known = words.filter((word) => word !== undefined)
    .filter((word) => isKnown(word) && !word.includes(STAR) && !/[`\p{Cc}]/u.test(word));
  const command = posixCommand(known);
  return known.length === words.length && command.length <= LONGEST ? `${lead} \`${command}\`.` : otherwise;
}

export const LEAVE_TO_USER = "Show the user what would go, and leave erasing it to them.";
