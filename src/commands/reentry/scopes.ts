// The layers of `--scope`: a thread's sub-tasks, siblings, parents and plans.
import { hostTitle } from "../../hosts/table.ts";
import { findCheckout, readBranch } from "../../platform/git.ts";
import { linkedWorktrees } from "../../platform/git_worktrees.ts";
import { now, tildePath } from "../../platform/system.ts";
import { clip, describeAge } from "../../platform/text.ts";
import { conversationKey } from "../../state/marks.ts";
import type { Claim } from "./claim.ts";
import { tidy } from "../../state/tidy.ts";
import type { Card } from "../../history/cards.ts";
import type { Evidence } from "./evidence.ts";
import type { Group, Layer, Scope } from "./report.ts";
import { blockersGroup, group, optional, stepsGroup, subagentClaims, subGoals } from "./layers.ts";
import { listCards, type Progress } from "../../history/search/catalogue.ts";
import type { Workspace } from "../../history/search/workspace.ts";

const GOAL_GIST_LENGTH = 140;

export async function scopeLayer(
  scope: Exclude<Scope, "current">,
  workspace: Workspace,
  evidence: Evidence,
  onProgress?: Progress,
): Promise<Layer> {
  const layer = (title: string, icon: string, ...groups: Group[]): Layer => {
    return { name: scope, title, icon, depth: "L1", groups };
  };
  const { thread } = evidence;
  const relatives = async () =>
    (await listCards(workspace, { repository: thread.repository, onProgress }))
      .filter((card) => card.conversation !== thread.conversation);

  switch (scope) {
    case "down": {
      const subagents = group("subagents", subagentClaims(evidence, true));
      return layer("Down", "🔽", group("subtasks", subGoals(evidence)), subagents);
    }
    case "forward":
      return layer("Forward", "⏩", stepsGroup(evidence), blockersGroup(evidence));
    case "sideways": {
      const siblings = (await relatives()).filter((card) => !ancestry(evidence).includes(card.conversation));
      const claims = siblings.map((sibling) => ({ ...threadClaim(sibling, evidence), weight: Number(sibling.work) }));
      return layer(
        "Sideways",
        "🔀",
        { name: "siblings", claims },
        ...optional("worktrees", worktreeClaims(evidence)),
      );
    }
    case "up": {
      const known = ancestry(evidence).length > 0 ? await relatives() : [];
      const claims = ancestry(evidence).map((conversation) => {
        const parent = known.find((card) => card.conversation === conversation);
        return parent ? threadClaim(parent, evidence) : lostParent(conversation, evidence);
      });
      return layer("Up", "🔼", { name: "parents", claims });
    }
  }
}

/** The conversations that it continued or was forked from, nearest first. */
function ancestry({ thread: { host, fold }, lineage }: Evidence): string[] {
  return [...new Set([...(fold.forkedFrom ? [conversationKey(host, fold.forkedFrom)] : []), ...lineage.toReversed()])];
}

function threadClaim(
  { host, session, transcript, shortId, at, branch, worktree, goal }: Card,
  { thread }: Evidence,
): Claim {
  const elsewhere = worktree === thread.worktree ? undefined : tildePath(worktree);
  const facts = [shortId, hostTitle(host), branch, elsewhere, describeAge(now() - at)];
  return {
    label: tidy(facts.filter(Boolean).join(", ")),
    text: goal ?? "no goal was recorded",
    gist: goal && clip(goal, GOAL_GIST_LENGTH),
    source: { kind: "transcript", path: transcript, ref: session, at },
  };
}

function lostParent(conversation: string, { thread }: Evidence): Claim {
  const source = { kind: "transcript", path: thread.transcript, ref: thread.session } as const;
  return { label: conversation.replace("_", " "), text: "no goal was recorded", source };
}

function worktreeClaims({ project }: Evidence): Claim[] {
  const own = project?.checkout;
  if (!own) return [];
  return [own.repository, ...linkedWorktrees(own)].filter((top) => top !== own.root).flatMap((top) => {
    const checkout = findCheckout(top);
    if (checkout?.root !== top) return [];
    const text = tidy(`${tildePath(top)} on ${readBranch(checkout) ?? "a detached HEAD"}`);
    return [{ text, source: { kind: "repository", path: top, ref: "HEAD" } }];
  });
}
