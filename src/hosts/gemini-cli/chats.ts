// Gemini CLI's chat files: tmp/<project>/chats/session-<time>-<first 8 of the id>.jsonl. Neither the whole id nor
// the project's folder is in the name, and the folder is not in the file either.
import { listFolder, readUtf8, withFile } from "../../platform/files.ts";
import { join } from "../../platform/path.ts";
import { decodeUtf8 } from "../../platform/text.ts";
import { geminiFolder } from "./folder.ts";

const CHAT_NAME = /(?:^|[\\/])session-[^\\/]{0,40}-(\w{1,8})\.jsonl$/;
const HEADER_BYTES = 200;

let rootsById: Map<string, string | undefined> | undefined;

export function projectsFolder(): string {
  return join(geminiFolder(), "tmp");
}

export function sessionOf(path: string): string | undefined {
  const shortId = CHAT_NAME.exec(path)?.[1];
  if (!shortId) return undefined;
  const header = ifReadable(() => withFile(path, (file) => decodeUtf8(file.read(0, HEADER_BYTES))));
  return /"sessionId": ?"([\w-]+)"/.exec(header ?? "")?.[1] ?? shortId;
}

/** The folder in which a session was started. */
export function projectRootOf(session: string): string | undefined {
  if (!rootsById?.has(session.slice(0, 8))) rootsById = findRoots();
  return rootsById.get(session.slice(0, 8));
}

function findRoots(): Map<string, string | undefined> {
  const roots = new Map<string, string | undefined>();
  for (const project of ifReadable(() => listFolder(projectsFolder())) ?? []) {
    ifReadable(() => {
      const root = readUtf8(join(projectsFolder(), project, ".project_root"))?.trim();
      for (const name of listFolder(join(projectsFolder(), project, "chats"))) {
        const shortId = CHAT_NAME.exec(name)?.[1];
        if (shortId) roots.set(shortId, root);
      }
    });
  }
  return roots;
}

// A hook is confined to its own transcript, and knows its folder anyway.
function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
