import { assert, assertStringIncludes } from "@std/assert";

export function assertHolds(text, ...parts) {
  for (const part of parts) assertStringIncludes(text, part);
}

export function assertLacks(text, ...parts) {
  for (const part of parts) assert(!text.includes(part), `Did not expect ${JSON.stringify(part)} in: ${text}`);
}
