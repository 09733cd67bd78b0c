// When a command fails with an error that another conversation got past, tells the agent how that went.
import type { Outcome, Reflex, Scene } from "../../core/reflex.ts";
import { type Fix, fixFor, loadFixes } from "../../history/fixes.ts";
import { fingerprint } from "../../platform/hash.ts";
import { conversationKey } from "../../state/marks.ts";
import { sharesWork } from "../../state/project.ts";
import { noticeOf } from "./notice.ts";

export const react: Reflex = async (event, scene) => {
  const { project, home, host, call } = scene;
  if (!project) return undefined;
  const unread = event.kind === "failed" ? undefined : (await import("./in_transcript.ts")).unreadFailures(scene);
  if (event.kind !== "failed" && !unread) return undefined;
  const own = conversationKey(host.name, call.session);
  const fixes = loadFixes(home, project.repository).filter(({ conversation, folder }) =>
    conversation !== own && sharesWork({ repository: project.repository, folder }, project)
  );
  if (event.kind === "failed") {
    const fix = untoldFix(fixes, event.output, scene);
    return fix && { run: () => tell(fix, scene) };
  }
  return fixes.length === 0 ? undefined : {
    access: { read: await unread!.files() },
    async run() {
      const fix = (await unread!.read()).map((output) => untoldFix(fixes, output, scene)).findLast(Boolean);
      return fix && tell(fix, scene);
    },
  };
};

function untoldFix(fixes: Fix[], output: string, { marks }: Scene): Fix | undefined {
  const { fix, keys = [] } = fixFor(fixes, output) ?? {};
  return keys.some((key) => marks.has(markOf(key))) ? undefined : fix;
}

function tell(fix: Fix, scene: Scene): Outcome {
  scene.afterAnswer.push(() => fix.keys.forEach((key) => scene.marks.set(markOf(key))));
  return { sections: [noticeOf(fix, scene)] };
}

function markOf(key: string): string {
  return `fix-${fingerprint(key)}`;
}
