// Cline's command line passes the user's prompts to no hook. It keeps the first one in the session's manifest.
import { factsOf, readUtf8 } from "../../platform/files.ts";
import { asText, parseObject } from "../../platform/json.ts";
import { join } from "../../platform/path.ts";
import { dataFolder } from "./folder.ts";

const SIZE_LIMIT = 4 << 20;

/** Undefined once the agent has replied in this session. */
export function firstPrompt(session: string): string | undefined {
  if (!/^[\w-]+$/.test(session)) return undefined;
  const stem = join(dataFolder(), "sessions", session, session);
  const isLong = (factsOf(`${stem}.messages.json`)?.size ?? 0) > SIZE_LIMIT;
  if (isLong || /"role":\s*"assistant"/.test(readUtf8(`${stem}.messages.json`) ?? "")) return undefined;
  return asText(parseObject(readUtf8(`${stem}.json`) ?? "")?.prompt);
}
