// What `rouse forget` needs of the passages, which may be all that is left of a conversation or of its fork.
import type { Home } from "../../state/home.ts";
import { remove } from "../../platform/files.ts";
import { randomId } from "../../platform/system.ts";
import { type Conversation, conversationOf } from "../conversation.ts";
import { eraseIndex } from "../erase.ts";
import type { PromptMark } from "../forgotten_prompts.ts";
import { described } from "./catch_up.ts";
import { conversationsWithPassages, loadHeader, openPassages, passagePath, savePassages } from "./passage_file.ts";

/** Undefined unless exactly one conversation with passages has this id or prefix. */
export function keptWithId(home: Home, id: string): Conversation | undefined {
  const named = conversationsWithPassages(home).flatMap((conversation) => loadHeader(home, conversation) ?? [])
    .filter(({ session }) => session.toLowerCase().startsWith(id.toLowerCase()));
  return named.length === 1 ? conversationOf(named[0]!) : undefined;
}

export function keptPrompts(home: Home, conversation: string): PromptMark[] {
  const passages = openPassages(home, conversation, true)?.slice() ?? [];
  return passages.flatMap(({ at, mark }): PromptMark[] => mark ? [[at, mark]] : []);
}

/** Takes the turns of these conversations out of the passages of their forks, by the rule of `copyDetector`. */
export function eraseCopiedPassages(home: Home, forgotten: Map<Conversation, PromptMark[]>): void {
  for (const conversation of conversationsWithPassages(home)) {
    const file = openPassages(home, conversation, true);
    if (!file) continue;
    const { header } = file;
    const isCopy = (at: number, mark: string) =>
      [...forgotten].some(([{ session }, prompts]) =>
        prompts.some((each) => each[1] === mark && ((at && each[0] === at) || header.forkedFrom === session))
      );
    const [opening] = file.slice(0, 1);
    if (opening?.mark && !isCopy(opening.at, opening.mark)) continue;
    const passages = file.slice();
    if (!passages.some(({ at, mark }) => mark && isCopy(at, mark))) continue;
    const own = passages.findIndex(({ at, mark }) => mark && !isCopy(at, mark));
    if (own < 0) remove(passagePath(home, conversation));
    else {
      const rest = passages.slice(own);
      savePassages(home, described({ ...header, revision: randomId(), cursor: undefined }, rest), rest);
    }
    eraseIndex(home);
  }
}
