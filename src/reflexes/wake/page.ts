// An entry that only delivers a page of tiers. It runs nothing and stores nothing.
import { roomAcross } from "../../core/pages.ts";
import type { Reaction, Scene } from "../../core/reflex.ts";
import { planTiers } from "./plan.ts";
import { tierSections, withinRoom } from "./tiers.ts";

export async function pageReaction(
  { home, project, slot: { cap, pages } }: Scene,
  coreOnly: boolean,
): Promise<Reaction> {
  const { access, read } = await planTiers(home, [], coreOnly);
  return {
    access,
    run: () => ({ sections: tierSections(cap ? withinRoom(read(project), roomAcross(pages, cap)) : read(project)) }),
  };
}
