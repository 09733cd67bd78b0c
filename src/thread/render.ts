import { shortenWithin } from "../platform/path.ts";
import { clip } from "../platform/text.ts";
import type { Digest } from "./digest.ts";

/** The state of the work in at most `budget` characters. */
export function renderDigest(digest: Digest, worktree: string, budget: number): string {
  const { goal, instructions, tasks, files, failure, lastReply } = digest;
  const list = (title: string, items: string[]) =>
    items.length ? [`${title}:`, ...items.map((item) => `- ${item}`)] : [];
  const lines = [
    `Goal: ${goal?.text ?? "unknown / not persisted"}`,
    ...list("Latest requests", instructions.slice(-3).map(({ text }) => text)),
    ...list("Open tasks", tasks.filter(({ status }) => status !== "done").map(({ text }) => text)),
    ...(files.length ? [`Edited: ${files.map(({ path }) => shortenWithin(worktree, path)).join(", ")}`] : []),
    ...list(`Still failing: ${failure?.command}`, failure?.lines ?? []),
    ...(lastReply ? [`Last reply: ${lastReply.text}`] : []),
  ];
  return clip(lines.join("\n"), budget);
}
