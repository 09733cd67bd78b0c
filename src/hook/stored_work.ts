// What must hold around every hook call that reads or stores a project's work.
import type { Answer } from "../core/event.ts";
import type { Scene } from "../core/reflex.ts";
import { recogniseRepository } from "../history/recognise.ts";
import { unlessForgottenMeanwhile } from "../history/write_back.ts";
import { swallow } from "../state/swallow.ts";

export async function withStoredWork({ home, project, call }: Scene, respond: () => Promise<Answer>): Promise<Answer> {
  const starts = call.events.some(({ kind }) => kind === "start");
  const notice = await swallow(home, "repository", () => recogniseRepository(home, project!, !starts));
  const answer = await unlessForgottenMeanwhile(home, respond);
  return notice ? { ...answer, notice: [notice, answer.notice ?? []].flat().join("\n") } : answer;
}
