// Writes each repository's table of fixes from its passages.
import { remove } from "../../platform/files.ts";
import { basename, join } from "../../platform/path.ts";
import { localDate } from "../../platform/time.ts";
import type { Config } from "../../state/config.ts";
import { load, save } from "../../state/store.ts";
import { type Fix, fixesFile, loadFixes } from "../fixes.ts";
import type { Archive } from "./archive.ts";
import { fixesIn } from "./find_fixes.ts";
import { idShortener } from "./short_ids.ts";

/** What was found in each conversation, so that only those which changed are read. */
type FixesByConversation = Record<string, { stamp: string; fixes: Fix[] }>;

/** Only the newest fixes are kept, since a hook parses the whole table. */
const TABLE_LIMIT = 300;

export function updateFixes(archive: Archive, config: Config): void {
  if (config.reflexes.fixes === false) return;
  const { home } = archive.workspace;
  const shorten = idShortener(archive.sessions);
  for (const index of archive.indexes) {
    const table = fixesFile(home, index.repository);
    const findingsFile = join(home.state, "index", "search", `fixes-${basename(table)}`);
    const known = load<{ findings?: FixesByConversation }>(findingsFile)?.findings ?? {};
    const findings: FixesByConversation = {};
    for (const document of archive.documentsOf(index)) {
      const { conversation, folder, modified } = document;
      const stamp = `${document.revision} ${document.passages}`;
      const find = (): Fix[] => {
        const { header, slice } = archive.open(document);
        return fixesIn(slice()).map(({ passage, at, ...fix }) => {
          const place = `${shorten(header.session)}:${passage + 1}`;
          return { ...fix, conversation, folder, at: at || modified, date: localDate(at || modified) ?? "", place };
        });
      };
      findings[conversation] = known[conversation]?.stamp === stamp ? known[conversation] : { stamp, fixes: find() };
    }
    const fixes = Object.values(findings).flatMap(({ fixes }) => fixes).sort((a, b) => b.at - a.at)
      .slice(0, TABLE_LIMIT);
    archive.write(() => {
      if (JSON.stringify(findings) !== JSON.stringify(known)) save(findingsFile, { findings });
      if (fixes.length === 0) remove(table);
      else if (JSON.stringify(fixes) !== JSON.stringify(loadFixes(home, index.repository))) save(table, { fixes });
    });
  }
}
