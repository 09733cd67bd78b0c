import { clip, head, oneLine, printable } from "../platform/text.ts";
import { redact } from "./redact.ts";

/** A secret that straddles the cut must still be whole when it is looked for. */
const LOOK_AHEAD = 8_000;

/** Someone's text as one short line that is safe to store and to show. */
export function tidy(text: string, length = 1_000): string {
  return clip(oneLine(redact(printable(head(text, length + LOOK_AHEAD)))), length);
}
